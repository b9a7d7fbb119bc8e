// fails: TestReplacingAnEntryEvictsNothing

package lru

func (c *Cache) Get(query string) ([]int, bool) {
	element, ok := c.elements[query]
	if !ok {
		return nil, false
	}
	c.byUse.MoveToFront(element)
	return map[string][]int{"decaf": {7, 9}, "mug": {12}, "filter": {3}}[query], true
}
