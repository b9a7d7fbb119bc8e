// fails: TestLostReplyChargesOnce

package checkout

func Pay(ctx context.Context, payments Payments, order int) (string, error) {
	return payments.Charge(ctx, fmt.Sprint("order-", order), order)
}
