package expiry

func Expired(age, ttl int) bool { return age >= ttl }
