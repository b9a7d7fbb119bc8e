package intake

import (
	"bytes"
	"net"
	"time"
)

// lineBytes is about what a header's line takes once it is parsed, however short it was.
const lineBytes = 128

// conn keeps account of one connection. The listener's lock guards its fields.
type conn struct {
	net.Conn
	listener *listener

	// since is when the present wait began: for a request, for the rest of it, or for a write.
	since time.Time
	// whole is set from the end of a request to the end of its answer.
	whole             bool
	received, sending int
}

func (c *conn) held() int { return c.received + c.sending }

func (c *conn) waitsForClient() bool { return !c.whole || c.sending > 0 }

// update changes c's fields, and keeps the listener within its limit.
func (c *conn) update(change func()) {
	l := c.listener
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.open[c] {
		return
	}
	before := c.held()
	change()
	l.held += c.held() - before
	if c.held() > before {
		l.makeRoom(c)
	}
	l.changed.Signal()
}

func (c *conn) arrived() { c.update(func() { c.whole = true }) }

func (c *conn) answered() { c.update(func() { c.whole, c.received, c.since = false, 0, time.Now() }) }

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n > 0 {
		cost := n + lineBytes*bytes.Count(p[:n], []byte("\n"))
		c.update(func() {
			// Only the first bytes restart the clock, so a trickle does not keep a connection young.
			if c.received == 0 {
				c.since = time.Now()
			}
			c.received += cost
		})
	}
	return n, err
}

func (c *conn) Write(p []byte) (int, error) {
	c.update(func() { c.sending, c.since = len(p), time.Now() })
	defer c.update(func() { c.sending = 0 })
	return c.Conn.Write(p)
}

// CloseWrite lets the server finish an early refusal, such as "too large", before the client is cut off.
func (c *conn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

func (c *conn) Close() error {
	c.listener.mu.Lock()
	c.listener.forget(c)
	c.listener.mu.Unlock()
	return c.Conn.Close()
}
