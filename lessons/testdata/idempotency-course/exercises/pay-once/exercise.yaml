file: checkout.go
# Two clicks stand for two servers, which could not share a package-level variable.
no_package_state: true
