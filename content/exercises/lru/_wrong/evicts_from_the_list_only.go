// fails: TestFullCacheEvictsOneEntry

package lru

func (c *Cache) Put(query string, ids []int) {
	c.Delete(query)
	if c.byUse.Len() == c.slots {
		c.byUse.Remove(c.byUse.Back())
	}
	c.elements[query] = c.byUse.PushFront(&entry{query: query, ids: slices.Clone(ids)})
}
