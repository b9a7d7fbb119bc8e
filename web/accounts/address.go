package accounts

import (
	"errors"
	"net/mail"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Limits on what names a person, in bytes and in characters.
const (
	MaxEmail = 254
	MaxName  = 100
)

// ErrBadEmail means that a text is not one email address.
var ErrBadEmail = errors.New("not an email address")

// NormaliseEmail returns the one spelling under which an address is stored. It
// also takes the form "Ana <ana@example.org>".
func NormaliseEmail(text string) (string, error) {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if len(text) > MaxEmail+4*MaxName {
		return "", ErrBadEmail
	}
	address, err := mail.ParseAddress(strings.TrimPrefix(strings.ToLower(text), "mailto:"))
	if err != nil {
		return "", ErrBadEmail
	}
	email := norm.NFC.String(address.Address)
	// An address that needs quotes would not survive being stored without them.
	address, err = mail.ParseAddress(email)
	if err != nil || address.Address != email || len(email) > MaxEmail ||
		strings.ContainsFunc(email, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return "", ErrBadEmail
	}
	return email, nil
}

// CleanName puts a name on one line. It reports false if it is longer than MaxName.
func CleanName(text string) (string, bool) {
	name := strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, ""), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	return name, len([]rune(name)) <= MaxName
}
