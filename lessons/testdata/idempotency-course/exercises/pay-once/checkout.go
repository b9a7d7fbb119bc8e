// Package checkout takes payment for orders.
package checkout

import (
	"context"
	"fmt"
)

// Pay charges an order, and returns its receipt.
func Pay(ctx context.Context, payments Payments, order int) (receipt string, err error) {
	// Only the order goes into the key, so every try on every server sends the same one.
	key := fmt.Sprint("order-", order)
	for range 3 {
		if receipt, err = payments.Charge(ctx, key, order); err == nil {
			break
		}
	}
	return receipt, err
}
