package lessons

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var kindFormula = ast.NewNodeKind("Formula")

// formula is TeX between dollars. Its children are that TeX as plain text, for search and an image's description.
type formula struct {
	ast.BaseInline
	display bool
}

func (*formula) Kind() ast.NodeKind { return kindFormula }

func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

func (f *formula) add(tex text.Segment) { f.AppendChild(f, ast.NewRawTextSegment(tex)) }

func (f *formula) tex(source []byte) string {
	var tex []byte
	for _, child := range children(f) {
		tex = append(tex, child.(*ast.Text).Value(source)...)
	}
	for n := f.Parent(); n != nil; n = n.Parent() {
		if n.Kind() == east.KindTableCell { // a bar is escaped there so as not to end the cell
			tex = bytes.ReplaceAll(tex, []byte(`\|`), []byte("|"))
		}
	}
	return strings.TrimSpace(string(tex))
}

// formulaHTML holds readable TeX, which the page's script turns into MathML.
func formulaHTML(tex string, display bool) string {
	attributes := `data-formula="inline"`
	if display {
		attributes = `data-formula="display" tabindex="0"` // a wide one scrolls
	}
	return "<span " + attributes + "><code>" + html.EscapeString(strings.TrimSpace(tex)) + "</code></span>"
}

var (
	quotedFormula = regexp.MustCompile("^\\$`([^`]+)`\\$")
	// The dollars hug the formula and no word or number follows, which is what keeps "$5 and $10" text.
	bareFormula = regexp.MustCompile("^\\$((?:\\\\.|[^\\s$`\\\\])(?:\\s*(?:\\\\.|[^\\s$`\\\\]))*)\\$(?:[^\\pL\\pN]|$)")
	twoDollars  = []byte("$$")
)

// formulaParser reads $x$, $`x`$ and $$x$$.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte{'$'} }

func (formulaParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, at := block.PeekLine()
	before := block.PrecendingCharacter()
	match := quotedFormula.FindSubmatchIndex(line)
	switch {
	case match != nil:
	case unicode.IsLetter(before) || unicode.IsNumber(before) || before == '$':
		return nil
	case bytes.HasPrefix(line, twoDollars):
		return displayFormula(block)
	default:
		match = bareFormula.FindSubmatchIndex(line)
	}
	if match == nil {
		return nil
	}
	start, stop := match[2], match[3]
	f := &formula{}
	f.add(text.NewSegment(at.Start+start, at.Start+stop))
	block.Advance(stop + start) // it closes with as many characters as it opens with
	return f
}

// displayFormula reads up to the closing dollars, which may be on a later line of the paragraph.
func displayFormula(block text.Reader) ast.Node {
	f := &formula{display: true}
	block.Advance(len(twoDollars))
	for {
		line, at := block.PeekLine()
		tex, _, closed := bytes.Cut(line, twoDollars)
		if line == nil || bytes.ContainsRune(tex, '`') {
			return nil
		}
		f.add(text.NewSegment(at.Start, at.Start+max(0, len(tex)-at.Padding)))
		if !closed {
			block.AdvanceLine()
			continue
		}
		if f.tex(block.Source()) == "" {
			return nil
		}
		block.Advance(len(tex) + len(twoDollars))
		return f
	}
}
