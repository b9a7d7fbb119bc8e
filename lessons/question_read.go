package lessons

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// question reads a question block: a prompt, one list, and an explanation. It
// returns nil if the block is too broken to keep.
func (r *pageReader) question(n *node) *Question {
	q := &Question{Kind: QuestionKind(n.kind), Line: n.line}
	if len(r.page.Headings) > 0 {
		q.Section = r.page.Headings[len(r.page.Headings)-1].Anchor
	}
	before := len(r.Problems)
	if !r.questionHeader(n, q) {
		return nil
	}
	r.conceal(func() { r.questionBody(n, q) })
	if len(r.Problems) == before {
		r.validate(q)
	}
	q.rules().prepare(q)
	r.page.Questions = append(r.page.Questions, q)
	return q
}

// questionHeader reads "id [program#region] [formerly=id] [see=anchor]".
func (r *pageReader) questionHeader(n *node, q *Question) bool {
	words := strings.Fields(n.argument)
	if len(words) == 0 || !ValidID(words[0]) {
		r.report(n.line, `a question needs an id, as in "::: %s last-tick"; %s`, n.kind, idRule)
		return false
	}
	q.ID = words[0]
	for _, word := range words[1:] {
		key, value, isSetting := strings.Cut(word, "=")
		switch {
		case key == "formerly" && isSetting:
			q.Formerly = strings.Split(value, ",")
			for _, id := range q.Formerly {
				r.claim(n, "question", id)
			}
		case key == "see" && isSetting:
			q.Section = strings.TrimPrefix(value, "#")
			r.links = append(r.links, link{r.page, n.line, r.dir, q.Section})
		case !isSetting && q.Code == nil && q.rules().syntax().namedCode:
			r.namedCode(word, q)
		default:
			r.report(n.line, "%q has no meaning after a question's id; use formerly=old-id or see=heading, and put the question on the next line", word)
		}
	}
	return r.claim(n, "question", q.ID)
}

func (r *pageReader) namedCode(reference string, q *Question) {
	snippet, ok := r.snippet(q.Line, reference)
	if !ok {
		return
	}
	q.Code = snippet.Lines
	if q.rules().syntax().printsKey {
		q.Program = snippet.Program
	}
}

func (r *pageReader) questionBody(n *node, q *Question) {
	part := &q.Prompt
	for _, child := range n.children {
		if child.kind != "" || part == &q.Explanation {
			*part = append(*part, r.blocks([]*node{child})...)
			continue
		}
		d := r.parse(child)
		nodes := children(d.root)
		at := slices.IndexFunc(nodes, func(n ast.Node) bool {
			list, ok := n.(*ast.List)
			return ok && q.rules().isItsList(list)
		})
		if at < 0 {
			q.Prompt = append(q.Prompt, d.prose())
			continue
		}
		prompt := d.takeFencedCode(nodes[:at], q)
		q.Prompt = append(q.Prompt, d.proseOf(prompt))
		q.rules().readList(d, nodes[at], q)
		if at+1 < len(nodes) {
			q.Explanation = append(q.Explanation, d.proseOf(nodes[at+1:]))
		}
		part = &q.Explanation
	}
}

// takeFencedCode makes a fence at the prompt's end the question's code, and returns the rest of the prompt.
func (d *document) takeFencedCode(prompt []ast.Node, q *Question) []ast.Node {
	if len(prompt) == 0 || q.Code != nil || !q.rules().syntax().fencedCode {
		return prompt
	}
	last := len(prompt) - 1
	fenced, ok := prompt[last].(*ast.FencedCodeBlock)
	if !ok {
		return prompt
	}
	q.Code = Highlight(string(fenced.Language(d.source)), string(fenced.Lines().Value(d.source)))
	return prompt[:last]
}

// option reads a list item: a text, and feedback as a quotation.
func (d *document) option(item ast.Node) Option {
	o := Option{Line: d.lineOf(item)}
	var body []ast.Node
	var texts []string
	for _, child := range children(item) {
		if child.Kind() == ast.KindBlockquote {
			o.Feedback += d.render(children(child))
			continue
		}
		body = append(body, child)
		texts = append(texts, plainText(child, d.source))
		walk(child, func(n ast.Node) {
			switch n.Kind() {
			case ast.KindCodeSpan:
				o.values = append(o.values, plainText(n, d.source))
			case ast.KindFencedCodeBlock:
				o.values = append(o.values, string(n.Lines().Value(d.source)))
			}
		})
	}
	// An option sits in a label, where a lone paragraph would only add margins.
	if len(body) == 1 && body[0].Kind() == ast.KindParagraph {
		body = children(body[0])
	}
	o.Text = strings.TrimSpace(strings.Join(texts, " "))
	o.HTML = d.render(body)
	o.Key = keyOf(o.Text)
	if o.values == nil {
		o.values = []string{o.Text}
	}
	return o
}

func (r *pageReader) validate(q *Question) {
	rules := q.rules()
	if !rules.hasKey(q) {
		r.report(q.Line, "the question %q has no right answer to mark against, or too few options; %s", q.ID, rules.syntax().listAdvice)
		return
	}
	if !slices.ContainsFunc(q.Prompt, func(b Block) bool { return b.Kind != Prose || b.HTML != "" }) {
		r.report(q.Line, "the question %q asks nothing; write the question above its list", q.ID)
	}
	r.validateTexts(q.Options)
	r.validateTexts(q.Buckets)
	rules.validate(r, q)
}

func (r *pageReader) validateTexts(options []Option) {
	seen := map[string]bool{}
	for _, o := range options {
		if seen[o.Key] || o.Text == "" {
			r.report(o.Line, "this option is empty, or has the same text as an earlier one; give each its own text")
		}
		seen[o.Key] = true
	}
}
