// fails: TestViewDoesNotCallTheDatabase

package counter

func (c *Counter) Record(id int) {
	if c.db.AddViews(context.Background(), id, 1) != nil {
		c.add(id, 1)
	}
}
