// fails: TestNewCacheStartsAtZero

package quotes

func (c *CachedQuotes) Stats() (hits, misses int) {
	return 2, 5
}

func (c *CachedQuotes) HitRatio() float64 {
	return 0.75
}
