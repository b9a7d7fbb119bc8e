// fails: TestCrashLosesAtMostTenTicksOfViews

package counter

func (c *Counter) Run(ctx context.Context) error {
	<-ctx.Done()
	return c.Flush(context.WithoutCancel(ctx))
}
