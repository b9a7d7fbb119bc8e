// fails: TestSimilarSearchesAreDifferentEntries

package lru

func (c *Cache) Put(query string, ids []int) {
	c.Delete(query)
	if c.byUse.Len() == c.slots {
		if oldest := c.byUse.Back().Value.(*entry).query; oldest != "" {
			c.Delete(oldest)
		}
	}
	c.elements[query] = c.byUse.PushFront(&entry{query: query, ids: slices.Clone(ids)})
}
