// fails: TestCallersCannotChangeAnEntry

package lru

func (c *Cache) Get(query string) ([]int, bool) {
	element, ok := c.elements[query]
	if !ok {
		return nil, false
	}
	c.byUse.MoveToFront(element)
	return element.Value.(*entry).ids, true
}
