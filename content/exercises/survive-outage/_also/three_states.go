// A closed, open and half-open breaker that trips after three failures. Its copies have a jittered TTL.
package pages

import (
	"context"
	"strconv"
	"sync"

	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/tick"
)

type Pages struct {
	db    shop.Products
	cache shop.Cache
	clock tick.Clock

	mu        sync.Mutex
	queries   map[int]int
	failures  int
	openUntil int
	probing   bool
}

func New(db shop.Products, cache shop.Cache, clock tick.Clock) *Pages {
	return &Pages{db: db, cache: cache, clock: clock, queries: map[int]int{}}
}

func (p *Pages) allow() (allowed, probe bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.failures < 3 {
		return true, false
	}
	if p.probing || p.clock.Now() < p.openUntil {
		return false, false
	}
	p.probing = true
	return true, true
}

func (p *Pages) call(ctx context.Context, do func(context.Context) error) {
	allowed, probe := p.allow()
	if !allowed {
		return
	}
	limited, cancel := tick.WithTimeout(context.Background(), p.clock, 3)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	err := do(limited)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.probing = p.probing && !probe
	switch {
	case err == nil:
		p.failures = 0
	case ctx.Err() == nil:
		p.failures++
		p.openUntil = p.clock.Now() + 5
	}
}

func (p *Pages) admit() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.clock.Now()
	delete(p.queries, now-1)
	p.queries[now]++
	return p.queries[now] <= QueriesPerTick
}

func (p *Pages) View(ctx context.Context, id int) (shop.Product, error) {
	key, value := strconv.Itoa(id), ""
	p.call(ctx, func(ctx context.Context) (err error) {
		value, _, err = p.cache.Get(ctx, key)
		return err
	})
	if product, err := shop.DecodeProduct(value); err == nil {
		return product, nil
	}
	if err := ctx.Err(); err != nil {
		return shop.Product{}, err
	}
	if !p.admit() {
		return shop.Product{}, ErrBusy
	}
	product, err := p.db.Product(ctx, id)
	if err == nil {
		p.call(ctx, func(ctx context.Context) error { return p.cache.Set(ctx, key, product.Encode(), TTL-id&3) })
	}
	return product, err
}
