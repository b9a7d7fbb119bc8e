//go:build redis

package store_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/redis/go-redis/v9"

	"stalemate/exercises/kit/shop"
)

// redisCache is a shop.Cache on one Redis or Valkey server.
type redisCache struct {
	client *redis.Client
	prefix string        // goes before every key
	tick   time.Duration // a whole number of milliseconds
}

var _ shop.Cache = redisCache{}

func (c redisCache) Get(ctx context.Context, key string) (string, bool, error) {
	value, err := c.client.Get(ctx, c.prefix+key).Result()
	if errors.Is(err, redis.Nil) {
		return "", false, nil
	}
	return value, err == nil, shopError(err)
}

func (c redisCache) GetMany(ctx context.Context, keys ...string) (map[string]string, error) {
	found := map[string]string{}
	if len(keys) == 0 { // MGET refuses an empty list
		return found, ctx.Err()
	}
	values, err := c.client.MGet(ctx, c.prefixed(keys)...).Result()
	if err != nil {
		return nil, shopError(err)
	}
	for i, value := range values {
		if text, ok := value.(string); ok { // a miss is nil
			found[keys[i]] = text
		}
	}
	return found, nil
}

func (c redisCache) Set(ctx context.Context, key, value string, ttl int) error {
	lifetime, err := c.lifetime(ttl)
	if err != nil {
		return err
	}
	return shopError(c.client.Set(ctx, c.prefix+key, value, lifetime).Err())
}

func (c redisCache) SetIfAbsent(ctx context.Context, key, value string, ttl int) (bool, error) {
	lifetime, err := c.lifetime(ttl)
	if err != nil {
		return false, err
	}
	stored, err := c.client.SetNX(ctx, c.prefix+key, value, lifetime).Result()
	return stored, shopError(err)
}

var compareAndSetScript = redis.NewScript(`
	if redis.call("GET", KEYS[1]) ~= ARGV[1] then
		return 0
	end
	if ARGV[3] == "0" then
		redis.call("SET", KEYS[1], ARGV[2])
	else
		redis.call("SET", KEYS[1], ARGV[2], "PX", ARGV[3])
	end
	return 1`)

func (c redisCache) CompareAndSet(ctx context.Context, key, old, value string, ttl int) (bool, error) {
	lifetime, err := c.lifetime(ttl)
	if err != nil {
		return false, err
	}
	keys := []string{c.prefix + key}
	stored, err := compareAndSetScript.Run(ctx, c.client, keys, old, value, lifetime.Milliseconds()).Bool()
	return stored, shopError(err)
}

var compareAndDeleteScript = redis.NewScript(`
	if redis.call("GET", KEYS[1]) ~= ARGV[1] then
		return 0
	end
	return redis.call("DEL", KEYS[1])`)

func (c redisCache) CompareAndDelete(ctx context.Context, key, old string) (bool, error) {
	deleted, err := compareAndDeleteScript.Run(ctx, c.client, []string{c.prefix + key}, old).Bool()
	return deleted, shopError(err)
}

func (c redisCache) Delete(ctx context.Context, keys ...string) error {
	if len(keys) == 0 { // DEL refuses an empty list
		return ctx.Err()
	}
	return shopError(c.client.Del(ctx, c.prefixed(keys)...).Err())
}

func (c redisCache) Increment(ctx context.Context, key string) (int, error) {
	n, err := c.client.Incr(ctx, c.prefix+key).Result()
	return int(n), shopError(err)
}

func (c redisCache) prefixed(keys []string) []string {
	full := make([]string, len(keys))
	for i, key := range keys {
		full[i] = c.prefix + key
	}
	return full
}

// lifetime turns ticks into time. Set in go-redis would take a negative
// duration, or one that has overflowed, to mean "never expires".
func (c redisCache) lifetime(ttl int) (time.Duration, error) {
	if ttl < 0 {
		return 0, fmt.Errorf("a TTL of %d is not valid", ttl)
	}
	return min(time.Duration(ttl), math.MaxInt64/c.tick) * c.tick, nil
}

// shopError marks a call that got no answer. Such a call may still have taken effect.
func shopError(err error) error {
	var refusal redis.Error
	if err == nil || errors.As(err, &refusal) || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("%w: %w", shop.ErrUnavailable, err)
}
