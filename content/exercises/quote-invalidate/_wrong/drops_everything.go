// fails: TestOtherCitiesKeepTheirCopies

package quotes

func (c *CachedQuotes) Invalidate(city string) {
	if _, ok := c.copies[city]; ok {
		clear(c.copies)
	}
}
