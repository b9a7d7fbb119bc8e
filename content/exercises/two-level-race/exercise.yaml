file: products.go
no_package_state: true
builds_on: two-level
