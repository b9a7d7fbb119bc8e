// fails: TestLostReplyChargesOnce

package checkout

func Pay(ctx context.Context, payments Payments, order int) (receipt string, err error) {
	for try := range 3 {
		if receipt, err = payments.Charge(ctx, fmt.Sprint(order, "-", try), order); err == nil {
			break
		}
	}
	return receipt, err
}
