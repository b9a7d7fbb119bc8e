file: misses.go
