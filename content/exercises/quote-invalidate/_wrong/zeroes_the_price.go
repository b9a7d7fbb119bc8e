// fails: TestNewPriceShowsAtOnce

package quotes

func (c *CachedQuotes) Invalidate(city string) {
	c.copies[city] = entry{expires: c.copies[city].expires}
}
