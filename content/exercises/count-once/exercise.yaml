file: counter.go
no_package_state: true
