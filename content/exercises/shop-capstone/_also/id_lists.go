package store

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/tick"
)

// Server caches products one by one, and lists as ids. It does not remember missing products.
// No load takes more than a tick, so a second delete, two ticks after a save, removes any late copy.
type Server struct {
	Uncached
	cache   shop.Cache
	clock   tick.Clock
	loading sync.Map
}

func New(services Services) *Server {
	return &Server{Uncached: Uncached{services.DB}, cache: services.Cache, clock: services.Clock}
}

func once[T any](s *Server, name string, load func() (T, error)) (T, error) {
	shared, _ := s.loading.LoadOrStore(name, sync.OnceValues(func() (T, error) {
		defer s.loading.Delete(name)
		return load()
	}))
	return shared.(func() (T, error))()
}

func (s *Server) products(ctx context.Context, ids []int) (page []shop.Product, err error) {
	ctx = context.WithoutCancel(ctx)
	var keys []string
	for _, id := range ids {
		keys = append(keys, fmt.Sprint("product:", id))
	}
	copies, _ := s.cache.GetMany(ctx, keys...)
	var absent []int
	for i, id := range ids {
		if copies[keys[i]] == "" {
			absent = append(absent, id)
		}
	}
	var loaded map[int]shop.Product
	if len(absent) > 0 {
		loaded, err = once(s, fmt.Sprint(absent), func() (map[int]shop.Product, error) {
			found, err := s.DB.ProductsByID(ctx, absent)
			for id, p := range found {
				_ = s.cache.Set(ctx, fmt.Sprint("product:", id), p.Encode(), 20)
			}
			return found, err
		})
	}
	for i, id := range ids {
		if p, ok := loaded[id]; ok {
			page = append(page, p)
		} else if p, err := shop.DecodeProduct(copies[keys[i]]); err == nil {
			page = append(page, p)
		}
	}
	return page, err
}

func (s *Server) Product(ctx context.Context, id int) (shop.Product, error) {
	page, err := s.products(ctx, []int{id})
	if err != nil {
		return shop.Product{}, err
	}
	if len(page) == 0 {
		return shop.Product{}, shop.ErrNotFound
	}
	return page[0], nil
}

func (s *Server) Category(ctx context.Context, name string) ([]shop.Product, error) {
	ctx = context.WithoutCancel(ctx)
	var ids []int
	text, _, _ := s.cache.Get(ctx, "list:"+name)
	if json.Unmarshal([]byte(text), &ids) != nil {
		var err error
		ids, err = once(s, "list:"+name, func() ([]int, error) {
			ids, err := s.DB.Category(ctx, name)
			if err == nil {
				text, _ := json.Marshal(ids)
				_ = s.cache.Set(ctx, "list:"+name, string(text), 20)
			}
			return ids, err
		})
		if err != nil {
			return nil, err
		}
	}
	return s.products(ctx, ids)
}

func (s *Server) SaveProduct(ctx context.Context, p shop.Product) error {
	err := s.DB.SaveProduct(ctx, p)
	ctx = context.WithoutCancel(ctx)
	drop := func() { _ = s.cache.Delete(ctx, fmt.Sprint("product:", p.ID), "list:"+p.Category) }
	drop()
	go func() {
		if s.clock.Sleep(ctx, 2) == nil {
			drop()
		}
	}()
	return err
}
