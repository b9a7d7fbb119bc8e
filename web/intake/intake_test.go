package intake

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// site reads each body. At /work it then waits for proceed, and at /large it sends more than a socket holds.
type site struct {
	*testing.T
	addr             string
	working, proceed chan struct{}
}

func start(t *testing.T, limits Limits) site {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	s := site{t, listener.Addr().String(), make(chan struct{}), make(chan struct{})}
	server := &http.Server{ReadHeaderTimeout: time.Hour, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		switch r.URL.Path {
		case "/work":
			s.working <- struct{}{}
			<-s.proceed
		case "/large":
			_, _ = w.Write(make([]byte, 32<<20))
		}
	})}
	go func() { _ = Serve(server, listener, limits) }()
	t.Cleanup(func() { _ = server.Close() })
	return s
}

func (s site) send(text string) net.Conn {
	c, err := new(net.Dialer).DialContext(s.Context(), "tcp", s.addr)
	must(s.T, err)
	s.Cleanup(func() { _ = c.Close() })
	must(s.T, c.SetDeadline(time.Now().Add(time.Minute)))
	_, _ = io.WriteString(c, text) // it may be dropped halfway
	return c
}

func post(path string, promised, sent int) string {
	return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%s", path, promised, strings.Repeat("x", sent))
}

func (s site) isAnswered(c net.Conn) {
	s.Helper()
	response, err := http.ReadResponse(bufio.NewReader(c), nil)
	must(s.T, err)
	must(s.T, response.Body.Close())
}

// dropped waits until the server has closed that many of the connections.
func (s site) dropped(want int, conns []net.Conn) {
	s.Helper()
	ended := make(chan error, len(conns))
	for _, c := range conns {
		go func() { _, err := io.Copy(io.Discard, c); ended <- err }()
	}
	for i := range want {
		if errors.Is(<-ended, os.ErrDeadlineExceeded) {
			s.Fatalf("%d connections were dropped, want %d", i, want)
		}
	}
}

func TestStalledClientsPushOutEachOtherAndNobodyElse(t *testing.T) {
	few, small := Limits{Connections: 6, Bytes: 1 << 30}, Limits{Connections: 100, Bytes: 500 << 10}
	for name, c := range map[string]struct {
		limits Limits
		stall  string
	}{
		"silent":       {few, ""},
		"idle":         {few, post("/", 0, 0)},
		"in a header":  {few, "GET / HTTP/1.1\r\nHo"},
		"in a body":    {few, post("/", 100, 1)},
		"large bodies": {small, post("/", 400<<10, 100<<10)},
		"many headers": {small, "GET / HTTP/1.1\r\n" + strings.Repeat("A: b\r\n", 800)},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, c.limits)
			atWork := s.send(post("/work", 50<<10, 50<<10))
			<-s.working
			var stalled []net.Conn
			for range 20 {
				stalled = append(stalled, s.send(c.stall))
			}
			s.dropped(15, stalled)
			s.isAnswered(s.send(post("/", 10<<10, 10<<10)))
			close(s.proceed)
			s.isAnswered(atWork)
		})
	}
}

func TestAClientThatDoesNotReadLosesItsPlace(t *testing.T) {
	s := start(t, Limits{Connections: 1, Bytes: 1 << 30})
	deaf := s.send(post("/large", 0, 0))
	_, err := deaf.Read(make([]byte, 1))
	must(t, err)
	s.isAnswered(s.send(post("/", 0, 0)))
}

func TestANewcomerWaitsWhileEveryConnectionIsAtWork(t *testing.T) {
	s := start(t, Limits{Connections: 1, Bytes: 1 << 30})
	s.send(post("/work", 0, 0))
	<-s.working
	newcomer := s.send(post("/", 0, 0))
	close(s.proceed)
	s.isAnswered(newcomer)
}
