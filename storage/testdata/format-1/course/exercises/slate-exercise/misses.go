package misses

func Misses(reads, hits int) int { return reads - hits }
