// fails: TestStoredSearchIsAHit

package lru

func (c *Cache) Put(query string, ids []int) {
	c.Delete(query)
	if c.byUse.Len() == c.slots {
		c.Delete(c.byUse.Back().Value.(*entry).query)
	}
}
