package message

import (
	"slices"
	"strings"
)

// Passage is a stretch of a message that is in one language.
type Passage struct {
	Text string
	// Verbatim is set if the text was left as it came.
	Verbatim bool
}

// gap stands in for verbatim text while the sentence around it is translated.
const gap = "\x00"

// Passages puts m into a language through say, and keeps the verbatim text in it apart.
// It relies on translations taking their arguments in the key's order.
func (m Message) Passages(say func(Message) string) []Passage {
	var passages []Passage
	hollow, taken := m.withoutVerbatim()
	for i, text := range strings.SplitN(say(hollow), gap, len(taken)+1) {
		if i > 0 {
			passages = append(passages, Passage{Text: taken[i-1], Verbatim: true})
		}
		if text != "" {
			passages = append(passages, Passage{Text: text})
		}
	}
	return passages
}

func (m Message) withoutVerbatim() (hollow Message, taken []string) {
	if m.IsVerbatim() {
		return Verbatim(gap), []string{m.String()}
	}
	m.Args = slices.Clone(m.Args)
	for i, arg := range m.Args {
		if inner, ok := arg.(Message); ok {
			emptied, texts := inner.withoutVerbatim()
			m.Args[i] = emptied
			taken = append(taken, texts...)
		}
	}
	return m, taken
}
