// fails: TestEqualBatchesAreBothCounted

package counter

import "fmt"

func (c *Counter) take() []batch {
	c.mu.Lock()
	defer c.mu.Unlock()
	batches := c.unconfirmed
	c.unconfirmed = nil
	if len(c.pending) > 0 {
		batches = append(batches, batch{fmt.Sprint(c.pending), c.pending})
		c.pending = map[int]int{}
	}
	return batches
}
