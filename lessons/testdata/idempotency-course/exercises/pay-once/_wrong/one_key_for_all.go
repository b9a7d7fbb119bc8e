// fails: TestEachOrderIsCharged

package checkout

func Pay(ctx context.Context, payments Payments, order int) (receipt string, err error) {
	for range 3 {
		if receipt, err = payments.Charge(ctx, "payment", order); err == nil {
			break
		}
	}
	return receipt, err
}
