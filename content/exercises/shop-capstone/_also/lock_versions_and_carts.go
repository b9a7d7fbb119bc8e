// Keeps pages as JSON under one random version for each key, lets one request of all the servers load while
// the others poll, and caches carts too.
package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sync"

	"stalemate/exercises/kit/shop"
)

type Server struct {
	Services
	source  Uncached
	flights sync.Map
}

type stored struct {
	Page    []shop.Product
	Missing bool
}

func New(services Services) *Server {
	return &Server{Services: services, source: Uncached{services.DB}}
}

func (s *Server) page(ctx context.Context, name string, load func(context.Context) ([]shop.Product, error)) ([]shop.Product, error) {
	ctx = context.WithoutCancel(ctx)
	flight, _ := s.flights.LoadOrStore(name, sync.OnceValues(func() (string, error) {
		defer s.flights.Delete(name)
		return s.fetch(ctx, name, load)
	}))
	text, err := flight.(func() (string, error))()
	if err != nil {
		return nil, err
	}
	var found stored
	if err := json.Unmarshal([]byte(text), &found); err != nil || !found.Missing {
		return found.Page, err
	}
	return nil, shop.ErrNotFound
}

func (s *Server) fetch(ctx context.Context, name string, load func(context.Context) ([]shop.Product, error)) (string, error) {
	var key string
	for range 4 {
		_, _ = s.Cache.SetIfAbsent(ctx, name, fmt.Sprint("v", s.Random.IntN(math.MaxInt)), 200)
		if key, _, _ = s.Cache.Get(ctx, name); key == "" {
			break
		}
		if text, ok, _ := s.Cache.Get(ctx, key); ok {
			return text, nil
		}
		if won, _ := s.Cache.SetIfAbsent(ctx, "lock:"+key, "", 4); won {
			defer s.Cache.Delete(context.WithoutCancel(ctx), "lock:"+key)
			break
		}
		_ = s.Clock.Sleep(ctx, 1)
	}
	page, err := load(ctx)
	if err != nil && !errors.Is(err, shop.ErrNotFound) {
		return "", fmt.Errorf("loading %s: %w", name, err)
	}
	text, _ := json.Marshal(stored{page, err != nil})
	if key != "" {
		_ = s.Cache.Set(ctx, key, string(text), 28)
	}
	return string(text), nil
}

func (s *Server) Product(ctx context.Context, id int) (shop.Product, error) {
	page, err := s.page(ctx, fmt.Sprint("product:", id), func(ctx context.Context) ([]shop.Product, error) {
		p, err := s.DB.Product(ctx, id)
		return []shop.Product{p}, err
	})
	if err != nil {
		return shop.Product{}, err
	}
	return page[0], nil
}

func (s *Server) Category(ctx context.Context, name string) ([]shop.Product, error) {
	return s.page(ctx, "category:"+name, func(ctx context.Context) ([]shop.Product, error) { return s.source.Category(ctx, name) })
}

func (s *Server) SaveProduct(ctx context.Context, p shop.Product) error {
	defer s.Cache.Delete(context.WithoutCancel(ctx), fmt.Sprint("product:", p.ID), "category:"+p.Category)
	return s.DB.SaveProduct(ctx, p)
}

func (s *Server) Cart(ctx context.Context, customer string) (shop.Cart, error) {
	if text, ok, _ := s.Cache.Get(ctx, "cart:"+customer); ok {
		return shop.DecodeCart(text)
	}
	cart, err := s.DB.Cart(ctx, customer)
	if err == nil {
		_ = s.Cache.Set(ctx, "cart:"+customer, cart.Encode(), 20)
	}
	return cart, err
}

func (s *Server) AddToCart(ctx context.Context, customer string, item shop.Item) error {
	defer s.Cache.Delete(context.WithoutCancel(ctx), "cart:"+customer)
	return s.source.AddToCart(ctx, customer, item)
}

func (s *Server) Checkout(ctx context.Context, customer string) (int, error) {
	defer s.Cache.Delete(context.WithoutCancel(ctx), "cart:"+customer)
	return s.source.Checkout(ctx, customer)
}
