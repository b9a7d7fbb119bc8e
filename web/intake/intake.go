// Package intake bounds a server's open connections, and the bytes that it holds for them. At a limit it closes
// whichever connection has kept the server waiting longest, and never the newcomer. So stalled clients push out
// only each other, and addresses play no part: behind a proxy they are all the same.
package intake

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"time"
)

// Limits are what all clients may use together.
type Limits struct {
	Connections int
	// Bytes counts requests that are not yet answered, and answers that are not yet taken.
	Bytes int
}

// smallBytes is what a connection may hold without being closed to free bytes. Nearly every request is smaller.
const smallBytes = 16 << 10

// Serve is server.Serve within limits. It wraps the server's handler, and sets its connection hooks.
func Serve(server *http.Server, inner net.Listener, limits Limits) error {
	l := &listener{Listener: inner, limits: limits, open: map[*conn]bool{}}
	l.changed = sync.NewCond(&l.mu)
	server.Handler = watchBodies(server.Handler)
	server.ConnContext = func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) }
	server.ConnState = func(c net.Conn, state http.ConnState) {
		if state == http.StateIdle {
			c.(*conn).answered()
		}
	}
	return server.Serve(l)
}

type connKey struct{}

// watchBodies tells a connection when all of its request has arrived.
func watchBodies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c := r.Context().Value(connKey{}).(*conn)
		if r.Body == http.NoBody {
			c.arrived()
		} else {
			// A copy, because the server looks at its own request's body to see how much is unread.
			r = r.WithContext(r.Context())
			r.Body = body{r.Body, c}
		}
		next.ServeHTTP(w, r)
	})
}

type body struct {
	io.ReadCloser
	conn *conn
}

func (b body) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if errors.Is(err, io.EOF) {
		b.conn.arrived()
	}
	return n, err
}

type listener struct {
	net.Listener
	limits Limits

	mu      sync.Mutex
	changed *sync.Cond // a connection may have ended, or begun to wait for its client
	open    map[*conn]bool
	held    int
	closed  bool
}

// Accept waits only while the server itself is at work on every connection.
func (l *listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.open) >= l.limits.Connections && !l.closed {
		if !l.dropOldest((*conn).waitsForClient) {
			l.changed.Wait()
		}
	}
	c := &conn{Conn: accepted, listener: l, since: time.Now()}
	l.open[c] = true
	return c, nil
}

func (l *listener) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	l.changed.Signal()
	return l.Listener.Close()
}

// makeRoom frees bytes for c: first those of stalled clients, then those of large requests that wait their turn. It needs l.mu.
func (l *listener) makeRoom(c *conn) {
	large := func(other *conn) bool { return other != c && other.held() > smallBytes }
	stalled := func(other *conn) bool { return large(other) && other.waitsForClient() }
	for l.held > l.limits.Bytes {
		if !l.dropOldest(stalled) && !l.dropOldest(large) {
			return
		}
	}
}

// dropOldest reports whether any connection was eligible. It needs l.mu.
func (l *listener) dropOldest(eligible func(*conn) bool) bool {
	var oldest *conn
	for c := range l.open {
		if eligible(c) && (oldest == nil || c.since.Before(oldest.since)) {
			oldest = c
		}
	}
	if oldest == nil {
		return false
	}
	l.forget(oldest)
	_ = oldest.Conn.Close() // the server learns of it from its next read or write
	return true
}

// forget needs l.mu.
func (l *listener) forget(c *conn) {
	if l.open[c] {
		delete(l.open, c)
		l.held -= c.held()
		l.changed.Signal()
	}
}
