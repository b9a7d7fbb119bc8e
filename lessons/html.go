package lessons

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

var (
	// Allowed tags are written anew from their names, so nothing else of an author's markup reaches a page.
	pairedTags = strings.Fields("b code del details em i ins kbd mark q s samp small strong sub summary sup var")
	loneTags   = strings.Fields("br hr wbr")
	// otherTags are HTML that we do not show. Any other name, as in List<T>, was meant as text.
	otherTags = strings.Fields(`a abbr audio blockquote caption center cite dd div dl dt figcaption figure font h1 h2 h3 h4 h5 h6 iframe
		img li ol p picture pre rp rt ruby script source span strike style svg table tbody td tfoot th thead tr tt u ul video`)

	tagShape = regexp.MustCompile(`<(/?)([A-Za-z][A-Za-z0-9]*)(\s[^<>]*?)?/?>`)
)

// tag is one tag in a piece of raw HTML.
type tag struct {
	name       string // as typed
	attributes string
	closing    bool
	start, end int
	line       int
	allowed    bool
}

func tagsIn(raw string, firstLine int) (tags []*tag) {
	line, counted := firstLine, 0
	for _, m := range tagShape.FindAllStringSubmatchIndex(raw, -1) {
		line += strings.Count(raw[counted:m[0]], "\n")
		counted = m[0]
		t := &tag{name: raw[m[4]:m[5]], closing: m[3] > m[2], start: m[0], end: m[1], line: line}
		if m[6] >= 0 {
			t.attributes = strings.TrimSpace(raw[m[6]:m[7]])
		}
		tags = append(tags, t)
	}
	return tags
}

func (t *tag) startsOpen() bool {
	return strings.EqualFold(t.name, "details") && strings.HasPrefix(t.attributes, "open")
}

func (t *tag) markup() string {
	name := strings.ToLower(t.name)
	switch {
	case t.closing:
		return "</" + name + ">"
	case t.startsOpen():
		return `<details class="foldout" open>`
	case name == "details":
		return `<details class="foldout">`
	}
	return "<" + name + ">"
}

// allowHTML decides which tags among siblings, and below them, are markup. A tag must close among
// the siblings where it opens, so that it can neither swallow nor close any of the page around it.
func (d *document) allowHTML(siblings []ast.Node) {
	tagsOf := map[ast.Node][]*tag{}
	var all []*tag
	for _, n := range siblings {
		d.allowHTML(shownChildren(n))
		if raw := visibleHTML(n, d.source); raw != "" {
			tagsOf[n] = tagsIn(raw, d.lineOf(n))
			all = append(all, tagsOf[n]...)
		}
	}
	pairUp(all)
	for _, t := range all {
		d.warnOfTag(t)
	}
	for n, tags := range tagsOf {
		tags = slices.DeleteFunc(tags, func(t *tag) bool { return !t.allowed })
		if len(tags) > 0 {
			setMarkup(n, withTags(visibleHTML(n, d.source), tags))
		}
	}
}

func pairUp(tags []*tag) {
	var open []*tag
	for _, t := range tags {
		name := strings.ToLower(t.name)
		switch {
		case slices.Contains(loneTags, name):
			t.allowed = !t.closing
		case !slices.Contains(pairedTags, name):
		case !t.closing:
			open = append(open, t)
		default:
			for i, opening := range slices.Backward(open) {
				if strings.EqualFold(opening.name, name) {
					opening.allowed, t.allowed = true, true
					open = open[:i]
					break
				}
			}
		}
	}
}

// withTags returns raw with these tags as markup, and all the rest as text.
func withTags(raw string, tags []*tag) string {
	asText := func(s string) string { return html.EscapeString(html.UnescapeString(s)) }
	var out strings.Builder
	done := 0
	for _, t := range tags {
		out.WriteString(asText(raw[done:t.start]) + t.markup())
		done = t.end
	}
	return out.String() + asText(raw[done:])
}

func (d *document) warnOfTag(t *tag) {
	switch {
	case t.allowed && t.attributes != "" && !t.startsOpen():
		d.warn(t.line, "the attributes of <%s> are left out; remove them", t.name)
	case t.allowed:
	case slices.Contains(pairedTags, t.name):
		d.warn(t.line, `<%s> shows as text, because it does not open and close within one paragraph or between two ":::" lines; pair it there, or put it in backticks`, t.name)
	case t.closing:
	case t.name == "img":
		d.warn(t.line, "<img> shows as text; write ![description](picture.png)")
	case slices.Contains(otherTags, t.name):
		d.warn(t.line, "<%s> shows as text; use Markdown, or put it in backticks if it is meant as text", t.name)
	}
}

// warnOfBareTags is for a question about HTML, whose option <br> would be blank.
func (d *document) warnOfBareTags(o Option) {
	if o.Text != "" && strings.TrimSpace(tagShape.ReplaceAllString(o.Text, "")) == "" && strings.TrimSpace(tagShape.ReplaceAllString(o.HTML, "")) == "" {
		d.warn(o.Line, "this option is only HTML, and shows no text; put it in backticks")
	}
}
