package grader

import (
	"slices"
	"strings"
	"unicode/utf8"

	"stalemate/exercises/message"
)

// Says returns the report's message, ready to be translated.
func (r Report) Says() message.Message { return sentenceOr(r.Sentence, r.Message) }

// Says returns the test's message, ready to be translated.
func (t Test) Says() message.Message { return sentenceOr(t.Sentence, t.Message) }

// Says returns the diagnostic's message, ready to be translated.
func (d Diagnostic) Says() message.Message { return sentenceOr(d.Sentence, d.Message) }

// Advises returns the diagnostic's hint, ready to be translated.
func (d Diagnostic) Advises() message.Message { return message.Message{Key: d.Hint} }

// Translated returns d as an editor shows it, with its message and hint put through say.
func (d Diagnostic) Translated(say func(message.Message) string) Diagnostic {
	return Diagnostic{Line: d.Line, Column: d.Column, Message: say(d.Says()), Hint: say(d.Advises())}
}

// The compiler's and the checks' words have no sentence, and nor has a report from an earlier release.
func sentenceOr(sentence message.Message, english string) message.Message {
	if sentence.IsZero() {
		return message.Verbatim(english)
	}
	return sentence
}

// worded returns the two forms in which a report holds m, each with at most limit bytes of text.
func worded(m message.Message, limit int) (english string, sentence message.Message) {
	english = cutText(m.String(), limit)
	if english == "" || m.IsVerbatim() {
		return english, message.Message{}
	}
	room := budget(limit)
	return english, room.takeArguments(m)
}

// budget hands out a report's room for text, first come first served.
type budget int

func (b *budget) take(text string, most int) string {
	text = cutText(text, min(most, int(*b)))
	*b -= budget(len(text))
	return text
}

func (b *budget) takeArguments(m message.Message) message.Message {
	m.Args = slices.Clone(m.Args)
	for i, arg := range m.Args {
		switch arg := arg.(type) {
		case string:
			m.Args[i] = b.take(arg, maxMessage)
		case message.Message:
			m.Args[i] = b.takeArguments(arg)
		}
	}
	return m
}

// cutText returns valid UTF-8 of at most limit bytes, cut between characters.
func cutText(text string, limit int) string {
	text = strings.ToValidUTF8(text[:min(len(text), limit+utf8.UTFMax)], "\uFFFD")
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}
