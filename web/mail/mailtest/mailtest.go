// Package mailtest runs a real SMTP server on loopback, for tests.
package mailtest

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/http/httptest"
	netmail "net/mail"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"stalemate/web/mail"
)

// Unknown is an address that the server rejects for good.
const Unknown = "unknown@example.org"

// Received is one delivered mail.
type Received struct{ To, Subject, Text, HTML string }

// Link returns the address that stands on a line of its own in the text.
func (r Received) Link() string {
	for line := range strings.Lines(r.Text) {
		if strings.HasPrefix(line, "http") {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// Server accepts mail only over TLS and after authentication.
type Server struct {
	// Settings reach this server.
	Settings mail.SMTP
	Inbox    chan Received
	// Busy makes the server refuse mail for the time being.
	Busy atomic.Bool
}

// Start starts a server. security is starttls or tls.
func Start(t testing.TB, security string) *Server {
	t.Helper()
	// httptest has a certificate for loopback.
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	roots := x509.NewCertPool()
	roots.AddCert(donor.Certificate())

	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{Inbox: make(chan Received, 1000), Settings: mail.SMTP{
		Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, User: "course", Password: "secret",
		From: "Course <course@example.org>", Security: security, Roots: roots,
	}}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &session{server: s}, nil }))
	server.TLSConfig = &tls.Config{Certificates: donor.TLS.Certificates, MinVersion: tls.VersionTLS12}
	if security == "tls" {
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return s
}

// Next waits for a mail.
func (s *Server) Next(t testing.TB) Received {
	t.Helper()
	select {
	case received := <-s.Inbox:
		return received
	case <-time.After(time.Minute):
		t.Fatal("no mail arrived")
		return Received{}
	}
}

type session struct {
	server        *Server
	authenticated bool
	to            string
}

func (*session) Reset()                   {}
func (*session) Logout() error            { return nil }
func (*session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		s.authenticated = user == "course" && password == "secret"
		if !s.authenticated {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	switch {
	case !s.authenticated:
		return smtp.ErrAuthRequired
	case s.server.Busy.Load():
		return &smtp.SMTPError{Code: 451, Message: "try again later"}
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = to
	if to == Unknown {
		return &smtp.SMTPError{Code: 550, Message: "no such mailbox"}
	}
	return nil
}

func (s *session) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return fmt.Errorf("receive the mail: %w", err)
	}
	message, err := netmail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return fmt.Errorf("parse the mail: %w", err)
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	if err != nil {
		return fmt.Errorf("decode the subject: %w", err)
	}
	_, params, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if err != nil {
		return fmt.Errorf("parse the content type: %w", err)
	}
	received := Received{To: s.to, Subject: subject}
	parts := multipart.NewReader(message.Body, params["boundary"])
	for _, body := range []*string{&received.Text, &received.HTML} {
		part, err := parts.NextPart()
		if err != nil {
			return fmt.Errorf("find the next part: %w", err)
		}
		text, err := io.ReadAll(part)
		if err != nil {
			return fmt.Errorf("read a part: %w", err)
		}
		*body = string(text)
	}
	s.server.Inbox <- received
	return nil
}
