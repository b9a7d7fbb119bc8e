package pages

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/tick"
)

type dated struct {
	Product shop.Product
	Expires int
}

// Pages keeps copies of its own too. After three failures in a row it leaves
// the cache to a goroutine that watches for its return.
type Pages struct {
	db    shop.Products
	cache shop.Cache
	clock tick.Clock

	sync.Mutex
	local    map[int]dated
	started  map[int]int
	failures int
	open     bool
}

func New(db shop.Products, cache shop.Cache, clock tick.Clock) *Pages {
	return &Pages{db: db, cache: cache, clock: clock, local: map[int]dated{}, started: map[int]int{}}
}

func (p *Pages) locked(do func()) {
	p.Lock()
	defer p.Unlock()
	do()
}

func (p *Pages) View(ctx context.Context, id int) (shop.Product, error) {
	var d dated
	var skip bool
	p.locked(func() { d, skip = p.local[id], p.open })
	if p.clock.Now() < d.Expires {
		return d.Product, nil
	}
	key := fmt.Sprint("p/", id)
	if !skip {
		text, ok, err := p.get(ctx, key)
		p.note(ctx, err)
		if ok && json.Unmarshal([]byte(text), &d) == nil {
			p.locked(func() { p.local[id] = d })
			return d.Product, nil
		}
		skip = err != nil
	}
	var n int
	p.locked(func() { p.started[p.clock.Now()]++; n = p.started[p.clock.Now()] })
	if n > QueriesPerTick {
		return shop.Product{}, fmt.Errorf("product %d: %w", id, ErrBusy)
	}
	product, err := p.db.Product(ctx, id)
	if err != nil {
		return shop.Product{}, fmt.Errorf("product %d: %w", id, err)
	}
	d = dated{product, p.clock.Now() + TTL}
	p.locked(func() { p.local[id] = d })
	if text, err := json.Marshal(d); err == nil && !skip {
		limited, cancel := tick.WithTimeout(ctx, p.clock, 3)
		defer cancel()
		p.note(ctx, p.cache.Set(limited, key, string(text), TTL))
	}
	return product, nil
}

func (p *Pages) get(ctx context.Context, key string) (string, bool, error) {
	ctx, cancel := tick.WithTimeout(ctx, p.clock, 3)
	defer cancel()
	return p.cache.Get(ctx, key)
}

func (p *Pages) note(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	p.Lock()
	defer p.Unlock()
	if err == nil {
		p.failures = 0
	} else if p.failures++; p.failures >= 3 && !p.open {
		p.open = true
		go p.watch(context.WithoutCancel(ctx))
	}
}

func (p *Pages) watch(ctx context.Context) {
	for p.clock.Sleep(ctx, 4) == nil {
		if _, _, err := p.get(ctx, "ping"); err == nil {
			p.locked(func() { p.open, p.failures = false, 0 })
			return
		}
	}
}
