// fails: TestCallersCannotChangeAnEntry

package lru

func (c *Cache) Put(query string, ids []int) {
	c.Delete(query)
	if c.byUse.Len() == c.slots {
		c.Delete(c.byUse.Back().Value.(*entry).query)
	}
	c.elements[query] = c.byUse.PushFront(&entry{query: query, ids: ids})
}
