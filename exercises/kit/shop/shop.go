// Package shop is what your code is handed: the coffee shop's database, a
// shared cache, a delivery provider, an event bus and a source of chance.
// Everything here is safe for concurrent use. Money is integer cents.
package shop

import (
	"context"
	"errors"
)

var (
	// ErrNotFound means that the source answered, and has no such thing.
	ErrNotFound = errors.New("not found")
	// ErrUnavailable means that the source did not answer. It says nothing
	// about whether the thing exists.
	ErrUnavailable = errors.New("unavailable")
	// ErrSoldOut means that there is less in stock than was asked for.
	ErrSoldOut = errors.New("sold out")
)

// Provider is the slow outside service that prices deliveries.
type Provider interface {
	// Quote returns the price of a delivery to city, in cents. Zero is a
	// real price: free delivery.
	Quote(ctx context.Context, city string) (int, error)
}

// Products reads and writes one product at a time.
type Products interface {
	// Product returns ErrNotFound for an unknown id.
	Product(ctx context.Context, id int) (Product, error)
	// SaveProduct creates or replaces the product with p's id.
	SaveProduct(ctx context.Context, p Product) error
}

// Catalog adds queries over many products.
type Catalog interface {
	Products
	// ProductsByID loads many products in one query. Unknown ids are left out.
	ProductsByID(ctx context.Context, ids []int) (map[int]Product, error)
	// Category returns the ids of a category's products, lowest first.
	Category(ctx context.Context, name string) ([]int, error)
}

// Carts keeps one cart for each customer.
type Carts interface {
	// Cart returns an empty cart for a customer who has none.
	Cart(ctx context.Context, customer string) (Cart, error)
	// SaveCart replaces the cart of c.Customer.
	SaveCart(ctx context.Context, c Cart) error
}

// Views counts how often each product's page was opened.
type Views interface {
	// Views returns the stored count.
	Views(ctx context.Context, id int) (int, error)
	// AddViews adds n to the stored count.
	AddViews(ctx context.Context, id, n int) error
}

// DB is the whole database, the store of record.
type DB interface {
	Catalog
	Carts
	Views
	// Sell takes quantity from stock in one transaction, and returns the
	// product as it then is. It returns ErrSoldOut if there is too little.
	Sell(ctx context.Context, id, quantity int) (Product, error)
}

// Cache is a cache in the manner of Redis, shared by all of the shop's
// servers. Each call is atomic. A ttl is in ticks, and 0 means no expiry.
// Any key may be evicted at any time.
type Cache interface {
	// Get reports a miss with ok == false, not with an error.
	Get(ctx context.Context, key string) (value string, ok bool, err error)
	// GetMany reads several keys in one round trip. Misses are left out.
	// It accepts an empty list of keys, which Redis's MGET refuses.
	GetMany(ctx context.Context, keys ...string) (map[string]string, error)
	// Set stores value, replacing any earlier value and its expiry.
	Set(ctx context.Context, key, value string, ttl int) error
	// SetIfAbsent stores value only if key is missing, and reports whether it did.
	SetIfAbsent(ctx context.Context, key, value string, ttl int) (bool, error)
	// CompareAndSet stores value only if key holds old, and reports whether
	// it did. A missing key never matches.
	CompareAndSet(ctx context.Context, key, old, value string, ttl int) (bool, error)
	// CompareAndDelete removes key only if it holds old, and reports whether it did.
	CompareAndDelete(ctx context.Context, key, old string) (bool, error)
	// Delete removes keys. A missing key is not an error. Nor is an empty
	// list of keys, which Redis's DEL refuses.
	Delete(ctx context.Context, keys ...string) error
	// Increment adds 1 to the number in key and returns the result. A missing
	// key counts as 0, so the first call returns 1. The expiry is kept.
	// As in Redis, it is an error if the key holds anything but a plain whole
	// number, even "007" or "+7", or if the result would overflow.
	Increment(ctx context.Context, key string) (int, error)
}

// Bus carries events between servers. It may lose them.
type Bus interface {
	// Publish hands message to every subscriber of topic, the sender's own included.
	Publish(ctx context.Context, topic, message string) error
	// Subscribe calls handle for each later message on topic.
	Subscribe(topic string, handle func(ctx context.Context, message string))
}

// Random stands in for math/rand. It is seeded, so every run is the same.
type Random interface {
	// IntN returns a number from 0 to n-1. It panics if n is not positive.
	IntN(n int) int
	// Float64 returns a number from 0 up to, but not including, 1.
	Float64() float64
}
