title: Three short lessons
contact: teacher@example.org
languages: [en]
sections:
  - title: Basics
    lessons: [amber-lesson, birch-lesson, cedar-lesson]
