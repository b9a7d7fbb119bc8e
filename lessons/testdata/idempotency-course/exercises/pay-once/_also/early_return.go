package checkout

import (
	"context"
	"strconv"
)

func Pay(ctx context.Context, payments Payments, order int) (string, error) {
	for try := 1; ; try++ {
		receipt, err := payments.Charge(ctx, strconv.Itoa(order), order)
		if err == nil || try == 3 {
			return receipt, err
		}
	}
}
