file: writer.go
no_package_state: true
