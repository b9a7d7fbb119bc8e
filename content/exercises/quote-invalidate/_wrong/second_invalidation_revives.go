// fails: TestRulesHoldOverManyRequests

package quotes

func (c *CachedQuotes) Invalidate(city string) {
	e := c.copies[city]
	e.expires = -e.expires
	c.copies[city] = e
}
