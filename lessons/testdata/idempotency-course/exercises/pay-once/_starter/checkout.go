// Package checkout takes payment for orders.
package checkout

import "context"

// Pay charges an order, and returns its receipt.
func Pay(ctx context.Context, payments Payments, order int) (receipt string, err error) {
	for range 3 {
		if receipt, err = payments.Charge(ctx, "", order); err == nil {
			break
		}
	}
	return receipt, err
}
