package checkout

import "context"

// Payments is the provider. A call that returns an error may still have taken the money.
type Payments interface {
	// Charge returns a receipt. For a key that it has seen, it repeats that key's receipt and takes nothing.
	// An empty key is no key.
	Charge(ctx context.Context, key string, order int) (receipt string, err error)
}
