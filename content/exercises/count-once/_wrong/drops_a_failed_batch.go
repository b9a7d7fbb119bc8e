// fails: TestCallNeverArrives

package counter

func (c *Counter) keep(batch) {}
