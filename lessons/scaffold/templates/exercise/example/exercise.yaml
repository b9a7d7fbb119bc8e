# The one file that the learner edits. The copy in this folder is the reference solution.
file: fresh.go
