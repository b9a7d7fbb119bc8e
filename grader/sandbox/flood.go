package sandbox

import (
	"bytes"
	"os"
)

// floodPanic is how Go's os package answers a write that claims more bytes than it was given.
const floodPanic = "panic: invalid return from write"

// floodGate is a wasm guest's standard error. A guest takes no signals, so the gate
// gets the stack of one that prints too much by making that write panic.
type floodGate struct {
	room      int // negative once the limit is passed
	panicking bool
}

func (g *floodGate) Write(b []byte) (int, error) {
	switch {
	case g.panicking:
		return os.Stderr.Write(b)
	case g.room < 0:
		g.panicking = bytes.HasPrefix(b, []byte("panic: "))
		if !g.panicking {
			// The guest recovered, or used println, which ignores the answer.
			os.Exit(1)
		}
		return os.Stderr.Write(b)
	case len(b) > g.room:
		// One byte too many tells the parent that the limit is passed.
		_, err := os.Stderr.Write(b[:g.room+1])
		g.room = -1
		return len(b) + 1, err
	}
	g.room -= len(b)
	return os.Stderr.Write(b)
}
