// fails: TestNewCacheStartsAtZero

package quotes

func (c *CachedQuotes) HitRatio() float64 {
	return float64(c.hits) / float64(c.hits+c.misses)
}
