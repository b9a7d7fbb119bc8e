//go:build redis

// You can run your code on a Redis or Valkey server of your own, through the shop.Cache in
// `redis_cache_test.go`. The checks use keys that start with `stalemate-test:` and a random word,
// remove them afterwards, and touch no others. Say where the server is:
//
//	export TEST_REDIS_URL=redis://HOST:PORT
//
// In PowerShell, that is `$env:TEST_REDIS_URL = "redis://HOST:PORT"`. With a password and a
// database, the address is `redis://:PASSWORD@HOST:PORT/2`. For TLS, start it with `rediss://`.

package store_test

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

// connectToRedis returns an empty cache, whose keys are removed when the test ends.
func connectToRedis(t *testing.T, tick time.Duration) redisCache {
	t.Helper()
	address := os.Getenv("TEST_REDIS_URL")
	// go-redis would fill in a missing host with localhost.
	if parsed, err := url.Parse(address); err != nil || parsed.Hostname() == "" {
		t.Fatal("Set TEST_REDIS_URL to the address of your Redis or Valkey server, as in redis://HOST:PORT.")
	}
	options, err := redis.ParseURL(address)
	if err != nil {
		t.Fatalf("TEST_REDIS_URL must look like redis://HOST:PORT: %v.", err)
	}
	options.MaxRetries = -1 // a retry after a lost reply would increment twice
	options.DialerRetries = 1
	options.ContextTimeoutEnabled = true
	client := redis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	if err := client.Ping(t.Context()).Err(); err != nil {
		t.Fatalf("The server at %s, from TEST_REDIS_URL, cannot be used: %v.", options.Addr, err)
	}
	cache := redisCache{client: client, prefix: "stalemate-test:" + rand.Text() + ":", tick: tick}
	t.Cleanup(func() {
		if err := removeRedisKeys(context.Background(), cache); err != nil {
			t.Errorf("Keys that start with %q may be left on the server: %v.", cache.prefix, err)
		}
	})
	return cache
}

func removeRedisKeys(ctx context.Context, c redisCache) error {
	keys := c.client.Scan(ctx, 0, c.prefix+"*", 1000).Iterator()
	for key := range keys.Vals(ctx) {
		if err := c.client.Del(ctx, key).Err(); err != nil {
			return err
		}
	}
	return keys.Err()
}
