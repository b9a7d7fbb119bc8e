"Mark %d first tries again": {one: "Mark %d first try again", other: "Mark %d first tries again"}
