package sandbox

import (
	"bytes"
	"os"
	"time"
)

// What a program that has reached a limit may still use, to say where it was.
const (
	maxDump  = 1 << 20
	dumpWait = 10 * time.Second
)

// dumper is a sandbox's way to get the goroutines' stacks from a program that has reached a limit.
type dumper struct {
	// request reports whether the program will print them and exit. If not, it is killed at once.
	request func(*os.Process, Limit) bool
	// header is how they start, on standard error.
	header string
	// cpu is how long after the CPU limit the kernel's own kill comes.
	cpu time.Duration
}

// capture keeps what fits, and reports every write that does not.
type capture struct {
	data     []byte
	room     int
	overflow func()
}

func (c *capture) Write(b []byte) (int, error) {
	fits := min(len(b), c.room-len(c.data))
	c.data = append(c.data, b[:fits]...)
	if fits < len(b) {
		c.overflow()
	}
	return len(b), nil
}

// dumpCapture gives a dump room of its own, apart from what was printed before it.
type dumpCapture struct {
	printed, dump capture
	header        []byte
	// due reports whether a limit was reached. Until then, a header is just text.
	due func() bool

	seen int    // bytes so far, kept or not
	tail []byte // the last of them, because a header can span two writes
}

func (c *dumpCapture) Write(b []byte) (int, error) {
	if len(c.dump.data) > 0 {
		return c.dump.Write(b)
	}
	_, _ = c.printed.Write(b) // a capture never fails
	c.seen += len(b)
	c.tail = append(c.tail, b...)
	at := bytes.Index(c.tail, c.header)
	if at >= 0 && c.due() {
		dump := c.tail[at:]
		c.printed.data = c.printed.data[:min(len(c.printed.data), c.seen-len(dump))]
		_, _ = c.dump.Write(dump)
	}
	c.tail = c.tail[max(0, len(c.tail)-len(c.header)):]
	return len(b), nil
}
