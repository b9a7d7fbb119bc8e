// fails: TestReplacingAnEntryEvictsNothing

package lru

func (c *Cache) Put(query string, ids []int) {
	if c.byUse.Len() == c.slots {
		c.Delete(c.byUse.Back().Value.(*entry).query)
	}
	c.Delete(query)
	c.elements[query] = c.byUse.PushFront(&entry{query: query, ids: slices.Clone(ids)})
}
