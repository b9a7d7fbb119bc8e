# The one file that the learner edits. The copy in this folder is the reference solution.
file: checkout.go
# The checks run two servers in one process, and a package-level mutex would cover both.
no_package_state: true
