// fails: TestHitSavesAnEntryFromEviction

package lru

func (c *Cache) Get(query string) ([]int, bool) {
	element, ok := c.elements[query]
	if !ok {
		return nil, false
	}
	return slices.Clone(element.Value.(*entry).ids), true
}
