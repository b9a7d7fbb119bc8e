// Keeps L2 under random versions, and fills L1 only if the server has heard of no change at all meanwhile.
package products

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/tick"
)

type slot struct {
	key     string
	product shop.Product
	asked   int
}

type Products struct {
	db     shop.Products
	cache  shop.Cache
	bus    shop.Bus
	clock  tick.Clock
	random shop.Random

	mu    sync.RWMutex
	heard int
	slots []slot
}

func NewProducts(db shop.Products, cache shop.Cache, bus shop.Bus, clock tick.Clock, random shop.Random) *Products {
	s := &Products{db: db, cache: cache, bus: bus, clock: clock, random: random}
	bus.Subscribe("drop", s.drop)
	return s
}

func (s *Products) drop(_ context.Context, key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heard++
	s.slots = slices.DeleteFunc(s.slots, func(e slot) bool { return e.key == key })
}

func (s *Products) Product(ctx context.Context, id int) (shop.Product, error) {
	key, now := fmt.Sprint("version:", id), s.clock.Now()
	s.mu.RLock()
	heard := s.heard
	for _, e := range s.slots {
		if e.key == key && now < e.asked+5 {
			s.mu.RUnlock()
			return e.product, nil
		}
	}
	s.mu.RUnlock()

	p, err := s.fetch(ctx, key, id)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil && heard == s.heard {
		s.slots = slices.DeleteFunc(s.slots, func(e slot) bool { return e.key == key })
		s.slots = append(s.slots[max(0, len(s.slots)-99):], slot{key, p, now})
	}
	return p, err
}

func (s *Products) fetch(ctx context.Context, key string, id int) (shop.Product, error) {
	version, ok, _ := s.cache.Get(ctx, key)
	if !ok {
		version = fmt.Sprint("copy:", s.random.IntN(math.MaxInt))
		if won, _ := s.cache.SetIfAbsent(ctx, key, version, 0); !won {
			return s.db.Product(ctx, id)
		}
	}
	if value, ok, _ := s.cache.Get(ctx, version); ok {
		return shop.DecodeProduct(value)
	}
	p, err := s.db.Product(ctx, id)
	if err == nil {
		_ = s.cache.Set(ctx, version, p.Encode(), 60)
	}
	return p, err
}

func (s *Products) SaveProduct(ctx context.Context, p shop.Product) error {
	if err := s.db.SaveProduct(ctx, p); err != nil {
		return err
	}
	key := fmt.Sprint("version:", p.ID)
	err := s.cache.Delete(ctx, key)
	s.drop(ctx, key)
	return errors.Join(err, s.bus.Publish(ctx, "drop", key))
}
