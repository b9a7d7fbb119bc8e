package complete

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// placeholder ends the name at the cursor, so that there is one even straight after a dot.
const placeholder = "_atTheCursor"

const (
	parsing = parser.AllErrors | parser.ParseComments | parser.SkipObjectResolution
	// maxBrokenLines is how many lines are given up to reach the cursor.
	maxBrokenLines = 8
)

var (
	nextDeclaration = regexp.MustCompile(`(\n//.*)*\n(func|type|var|const)\b`)
	notBraces       = regexp.MustCompile(`[^{}]+`)
	closers         = map[token.Token]string{token.LPAREN: ")", token.LBRACK: "]", token.LBRACE: "}", token.CASE: ":"}
)

// parseTyped parses the learner's file. After a mistake the parser may skip past the cursor,
// and then it starts again without the broken line.
func parseTyped(fset *token.FileSet, name, before, after string) *ast.File {
	for given := 0; ; given++ {
		file, err := parser.ParseFile(fset, name, mend(before, after), parsing)
		mistakes, _ := errors.AsType[scanner.ErrorList](err)
		if cursor, _ := findCursor(file); cursor != nil || given == maxBrokenLines {
			return file
		}
		lines := strings.Split(before, "\n")
		i := slices.IndexFunc(mistakes, func(e *scanner.Error) bool {
			return e.Pos.Line >= 1 && e.Pos.Line < len(lines) && notBraces.MatchString(lines[e.Pos.Line-1])
		})
		if i < 0 {
			return file
		}
		broken := mistakes[i].Pos.Line - 1
		lines[broken] = notBraces.ReplaceAllString(lines[broken], "")
		before = strings.Join(lines, "\n")
	}
}

// mend makes a file that the parser can follow. The declaration that is being typed ends at the cursor:
// nothing in the rest of it is in scope there.
func mend(before, after string) string {
	rest := ""
	if at := nextDeclaration.FindStringIndex(after); at != nil {
		rest = after[at[0]:]
	}
	return closeAll(before+placeholder) + closeAll(rest)
}

// closeAll closes what is still open at the end of source, and before each function that starts a line.
func closeAll(source string) string {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, 0)
	var out strings.Builder
	var open unfinished
	copied := 0
	for {
		pos, kind, text := s.Scan()
		offset := file.Offset(pos)
		switch {
		case kind == token.EOF:
			return out.String() + source[copied:] + open.ending()
		case kind == token.FUNC && len(open) > 0 && source[offset-1] == '\n':
			out.WriteString(source[copied:offset] + open.ending() + ";")
			copied, open = offset, nil
		case kind == token.GO || kind == token.DEFER:
			// The parser drops either unless a whole call follows.
			out.WriteString(source[copied:offset])
			copied = offset + len(text)
		case kind != token.SEMICOLON || text == ";":
			open = open.after(kind)
		}
	}
}

// unfinished are the open brackets and statement headers, the outermost first.
type unfinished []opening

type opening struct {
	kind       token.Token
	semicolons int
}

func (u unfinished) innermostIs(kinds ...token.Token) bool {
	return len(u) > 0 && slices.Contains(kinds, u[len(u)-1].kind)
}

// after returns what is open after one more token.
func (u unfinished) after(kind token.Token) unfinished {
	last := len(u) - 1
	switch {
	case kind == token.LBRACE && u.innermostIs(token.IF, token.FOR, token.RANGE, token.SWITCH),
		kind == token.RANGE && u.innermostIs(token.FOR):
		u[last] = opening{kind: kind}
	case kind == token.SEMICOLON && last >= 0:
		u[last].semicolons++
	case kind == token.COLON && u.innermostIs(token.CASE):
		return u[:last]
	case kind == token.RPAREN, kind == token.RBRACK, kind == token.RBRACE:
		for i := last; i >= 0; i-- {
			if closers[u[i].kind] == kind.String() {
				return u[:i]
			}
		}
	case closers[kind] != "", kind == token.IF, kind == token.FOR, kind == token.SWITCH:
		return append(u, opening{kind: kind})
	}
	return u
}

// ending finishes everything. What a header has so far becomes its first statement, which may be an assignment.
func (u unfinished) ending() string {
	var text strings.Builder
	for _, o := range slices.Backward(u) {
		switch o.kind {
		case token.IF, token.SWITCH:
			text.WriteString(strings.Repeat("; true", max(0, 1-o.semicolons)) + " {}")
		case token.FOR:
			text.WriteString(strings.Repeat(";", max(0, 2-o.semicolons)) + " {}")
		case token.RANGE:
			text.WriteString(" {}")
		default:
			text.WriteString(closers[o.kind])
		}
	}
	return text.String()
}
