// Package mail sends the outbox over SMTP, and retries what fails.
package mail

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"html/template"
	netmail "net/mail"
	"slices"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
)

const (
	implicitTLSPort = 465
	smtpTimeout     = 20 * time.Second
)

// SMTP is a mail server and how to talk to it.
type SMTP struct {
	Host           string
	Port           int
	User, Password string
	From           string
	// Security is starttls, tls or none. If empty or auto, it is tls on port 465 and starttls elsewhere.
	Security string
	// Roots replaces the system's certificate authorities.
	Roots *x509.CertPool
}

// Validate says what is missing from the settings.
func (s SMTP) Validate() error {
	if _, err := netmail.ParseAddress(s.From); err != nil {
		return fmt.Errorf("mail needs a sender, and %q is not an address: set --smtp-from, as in \"Caching course <course@example.org>\"", s.From)
	}
	if s.Password != "" && s.User == "" {
		return errors.New("there is an SMTP password but no user: set --smtp-user")
	}
	return nil
}

// Message is a short mail around at most one link.
type Message struct {
	To, Language, Subject string
	Lead, Action, Link    string
	Footer                string
}

func (m Message) plainText() string {
	paragraphs := slices.DeleteFunc([]string{m.Lead, m.Link, m.Footer}, func(text string) bool { return text == "" })
	return strings.Join(paragraphs, "\n\n") + "\n"
}

var htmlBody = template.Must(template.New("").Parse(`<!doctype html>
<html lang="{{.Language}}"><body style="font-family: system-ui, sans-serif; line-height: 1.5; max-width: 34em; color: #1f2328">
<p>{{.Lead}}</p>
{{if .Link}}<p><a href="{{.Link}}" style="display: inline-block; padding: 10px 20px; border-radius: 8px; background: #0b6b62; color: #fff; text-decoration: none">{{.Action}}</a></p>{{end}}
<p style="color: #59636e; font-size: 14px">{{if .Link}}{{.Link}}<br>{{end}}{{.Footer}}</p>
</body></html>`))

// Send delivers one message, as text and as HTML.
func (s SMTP) Send(ctx context.Context, m Message) error {
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	msg.Subject(strings.Join(strings.Fields(m.Subject), " "))
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetBodyString(gomail.TypeTextPlain, m.plainText())
	if err := msg.From(s.From); err != nil {
		return fmt.Errorf("set the sender: %w", err)
	}
	if err := msg.To(m.To); err != nil {
		return fmt.Errorf("set the recipient: %w", err)
	}
	if err := msg.AddAlternativeHTMLTemplate(htmlBody, m); err != nil {
		return fmt.Errorf("write the HTML part: %w", err)
	}
	client, err := gomail.NewClient(s.Host, s.options()...)
	if err != nil {
		return fmt.Errorf("set up the SMTP client: %w", err)
	}
	// An error can follow a delivery, and a retry would then send the mail twice.
	if err := client.DialAndSendWithContext(ctx, msg); err != nil && !msg.IsDelivered() {
		return err // go-mail names the step that failed
	}
	return nil
}

func (s SMTP) options() []gomail.Option {
	options := []gomail.Option{
		gomail.WithPort(s.Port), gomail.WithTimeout(smtpTimeout),
		gomail.WithTLSConfig(&tls.Config{ServerName: s.Host, RootCAs: s.Roots, MinVersion: tls.VersionTLS12}),
	}
	switch {
	case s.Security == "none":
		options = append(options, gomail.WithTLSPolicy(gomail.NoTLS))
	case s.Security == "tls" || s.Security != "starttls" && s.Port == implicitTLSPort:
		options = append(options, gomail.WithSSL())
	default:
		options = append(options, gomail.WithTLSPolicy(gomail.TLSMandatory))
	}
	if s.User != "" {
		options = append(options, gomail.WithSMTPAuth(gomail.SMTPAuthAutoDiscover), gomail.WithUsername(s.User), gomail.WithPassword(s.Password))
	}
	return options
}

// isRejection reports whether the server refused the recipient for good.
func isRejection(err error) bool {
	failure, ok := errors.AsType[*gomail.SendError](err)
	return ok && failure.Reason == gomail.ErrSMTPRcptTo && failure.ErrorCode() >= 500
}
