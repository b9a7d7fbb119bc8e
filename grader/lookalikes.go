package grader

import (
	"fmt"
	"go/token"
	"strings"
	"unicode/utf8"

	"stalemate/exercises/message"
)

type lookAlike struct {
	name  message.Message
	plain string
}

var lookAlikes = map[rune]lookAlike{
	'\u00A0': {message.New("a no-break space"), " "},
	'\u202F': {message.New("a narrow no-break space"), " "},
	'\u2002': {message.New("an en space"), " "},
	'\u2003': {message.New("an em space"), " "},
	'\u2009': {message.New("a thin space"), " "},
	'\u200B': {message.New("a zero-width space"), ""},
	'\uFEFF': {message.New("a byte order mark"), ""},
	'“':      {message.New("a curly quote %s", "“"), `"`},
	'”':      {message.New("a curly quote %s", "”"), `"`},
	'„':      {message.New("a low quote %s", "„"), `"`},
	'«':      {message.New("an angle quote %s", "«"), `"`},
	'»':      {message.New("an angle quote %s", "»"), `"`},
	'‘':      {message.New("a curly quote %s", "‘"), "'"},
	'’':      {message.New("a curly quote %s", "’"), "'"},
	'–':      {message.New("an en dash %s", "–"), "-"},
	'−':      {message.New("a minus sign %s", "−"), "-"},
	'…':      {message.New("an ellipsis %s", "…"), "..."},
}

// fixLookAlikes replaces typographic characters that stand outside strings and comments.
func fixLookAlikes(source string) (fixed string, found []Diagnostic) {
	// Mending a quote changes how the rest of its line reads, so that takes another pass.
	const maxPasses = 20
	for range maxPasses {
		var out strings.Builder
		copied, mendedLine := 0, 0
		replace := func(offset, line int) {
			r, size := utf8.DecodeRuneInString(source[offset:])
			out.WriteString(source[copied:offset] + lookAlikes[r].plain)
			copied = offset + size
			if len(found) == 0 || found[len(found)-1].Line < line {
				found = append(found, onLine(line, describeLookAlike(r)))
			}
		}
		closeQuote := func(from, line int, quote string) {
			rest, _, _ := strings.Cut(source[from:], "\n")
			if i := strings.IndexFunc(rest, func(r rune) bool { return lookAlikes[r].plain == quote || string(r) == quote }); i >= 0 && rest[i] != quote[0] {
				replace(from+i, line)
			}
			mendedLine = line
		}
		for t := range tokens(source) {
			r, _ := utf8.DecodeRuneInString(t.text)
			like, known := lookAlikes[r]
			switch {
			case t.line == mendedLine:
			case t.kind == token.ILLEGAL && known:
				replace(t.offset, t.line)
				if like.plain == `"` || like.plain == "'" {
					closeQuote(copied, t.line, like.plain)
				}
			case t.kind == token.STRING && r == '"' && !strings.HasSuffix(t.text, `"`):
				closeQuote(t.offset+1, t.line, `"`)
			}
		}
		if copied == 0 {
			break
		}
		source = out.String() + source[copied:]
	}
	return source, found
}

func describeLookAlike(r rune) message.Message {
	like := lookAlikes[r]
	code := fmt.Sprintf("%U", r)
	switch like.plain {
	case "":
		return message.New("There is %s (%s) where Go expects nothing.", like.name, code)
	case " ":
		return message.New("There is %s (%s) where Go expects an ordinary space.", like.name, code)
	}
	return message.New("There is %s (%s) where Go expects a plain %s.", like.name, code, like.plain)
}
