file: expiry.go
