// Package payments is a pretend payment provider, shared by the lab and the checks so that both tell the same story.
package payments

import (
	"context"
	"fmt"

	"stalemate/exercises/kit/sim"
)

// Service names the provider's lane in diagrams, and the target of its faults.
const Service sim.Service = "payments"

// Provider charges orders, and remembers the receipt that it gave for each key.
type Provider struct {
	w        *sim.World
	receipts map[string]string
	charges  map[int]int
}

// New makes a provider that has charged nobody.
func New(w *sim.World) *Provider {
	return &Provider{w: w, receipts: map[string]string{}, charges: map[int]int{}}
}

// Charge takes the money, unless it has seen the key before. An empty key is no key.
func (p *Provider) Charge(ctx context.Context, key string, order int) (string, error) {
	what := fmt.Sprintf("charge order %d with no key", order)
	if key != "" {
		what = fmt.Sprintf("charge order %d with key %s", order, key)
	}
	// The look-up and the charge are one effect, so two requests with one key cannot both miss.
	return sim.Ask(ctx, p.w, Service, what, func() (string, error) {
		if receipt, seen := p.receipts[key]; seen && key != "" {
			return receipt, nil
		}
		p.charges[order]++
		p.receipts[key] = fmt.Sprintf("receipt %d-%d", order, p.charges[order])
		return p.receipts[key], nil
	})
}

// Charges counts an order's charges. It is no call, so it cannot fail or appear in a diagram.
func (p *Provider) Charges(order int) int { return p.charges[order] }
