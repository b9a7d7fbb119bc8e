// fails: TestEmptyResultIsAHit

package lru

func (c *Cache) Get(query string) ([]int, bool) {
	element, ok := c.elements[query]
	if !ok || len(element.Value.(*entry).ids) == 0 {
		return nil, false
	}
	c.byUse.MoveToFront(element)
	return slices.Clone(element.Value.(*entry).ids), true
}
