package expiry

func Expired(age, ttl int) bool { return false }
