# English needs only its plurals: every other key is its own text.
"%d minutes": {one: "%d minute", other: "%d minutes"}
"%d exercises": {one: "%d exercise", other: "%d exercises"}
"%d questions left": {one: "%d question left", other: "%d questions left"}
"%d questions are due.": {one: "%d question is due.", other: "%d questions are due."}
"%d people": {one: "%d person", other: "%d people"}
"%d attempts": {one: "%d attempt", other: "%d attempts"}
