package sandbox

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestADumpIsKeptApartFromTheOutput(t *testing.T) {
	for _, c := range []struct {
		name, stream  string
		asked         bool
		printed, dump string
	}{
		{"not asked for", "abQUIT", false, "abQUIT", ""},
		{"asked for", "abQUIT at a line", true, "ab", "QUIT at a line"},
		{"after a flood", "abcdefghijklmQUIT at a line", false, "abcdefgh", "QUIT at a line"},
		{"too long", "QUIT at a line far away", true, "", "QUIT at a line f"},
	} {
		for _, stream := range []io.Reader{strings.NewReader(c.stream), iotest.OneByteReader(strings.NewReader(c.stream))} {
			due := c.asked
			stderr := &dumpCapture{
				printed: capture{room: 8, overflow: func() { due = true }},
				dump:    capture{room: 16, overflow: func() {}},
				header:  []byte("QUIT"),
				due:     func() bool { return due },
			}
			_, err := io.Copy(stderr, stream)
			if err != nil || string(stderr.printed.data) != c.printed || string(stderr.dump.data) != c.dump {
				t.Errorf("%s: got %q and %q, %v", c.name, stderr.printed.data, stderr.dump.data, err)
			}
		}
	}
}
