// fails: TestFullCacheEvictsOneEntry

package lru

func (c *Cache) Put(query string, ids []int) {
	c.Delete(query)
	c.elements[query] = c.byUse.PushFront(&entry{query: query, ids: slices.Clone(ids)})
}
