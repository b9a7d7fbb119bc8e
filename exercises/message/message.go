// Package message has the one type for all that Stalemate says in its own words
// and translates. Any layer can make a message; only the site puts it into a language.
package message

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Message is a sentence that has yet to be put into a language. The zero Message says nothing.
// As an error, it is a mistake of the person who will read it.
type Message struct {
	// Key is the English text, with fmt's verbs. The catalogues translate it.
	Key string `json:"key"`
	// Args are whole numbers, texts that are not translated, and other messages.
	Args []any `json:"args,omitempty"`
}

// New makes a message. key must be a literal, so that the catalogues' test finds it.
func New(key string, args ...any) Message { return Message{Key: key, Args: args} }

// Verbatim is text that no catalogue has, such as the compiler's or an author's.
func Verbatim(text string) Message {
	if text == "" {
		return Message{}
	}
	return Message{Key: verbatimKey, Args: []any{text}}
}

const verbatimKey = "%s"

// IsVerbatim reports whether all of m reads the same in every language.
func (m Message) IsVerbatim() bool { return m.Key == verbatimKey }

// IsZero reports whether m says nothing.
func (m Message) IsZero() bool { return m.Key == "" }

// Words spells out m, and each message among its arguments, through sprintf.
func (m Message) Words(sprintf func(key string, args ...any) string) string {
	args := slices.Clone(m.Args)
	for i, arg := range args {
		if inner, ok := arg.(Message); ok {
			args[i] = inner.Words(sprintf)
		}
	}
	return sprintf(m.Key, args...)
}

// String returns the message in English.
func (m Message) String() string { return m.Words(fmt.Sprintf) }

func (m Message) Error() string { return m.String() }

// Is makes errors.Is compare keys.
func (m Message) Is(target error) bool {
	other, ok := target.(Message)
	return ok && other.Key == m.Key
}

// UnmarshalJSON gives each argument the type that it was stored with.
func (m *Message) UnmarshalJSON(data []byte) error {
	var stored struct {
		Key  string
		Args []json.RawMessage
	}
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*m = Message{Key: stored.Key}
	for _, raw := range stored.Args {
		decode := decodeAs[int]
		switch raw[0] {
		case '"':
			decode = decodeAs[string]
		case '{':
			decode = decodeAs[Message]
		}
		arg, err := decode(raw)
		if err != nil {
			return fmt.Errorf("an argument of %q: %w", m.Key, err)
		}
		m.Args = append(m.Args, arg)
	}
	return nil
}

func decodeAs[T any](raw json.RawMessage) (any, error) {
	var value T
	err := json.Unmarshal(raw, &value)
	return value, err
}
