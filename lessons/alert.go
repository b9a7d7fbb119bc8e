package lessons

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// alerts has the callout for each of GitHub's alerts.
var alerts = map[string]BlockKind{
	"[!NOTE]": Note, "[!TIP]": Note, "[!IMPORTANT]": Remember, "[!WARNING]": Warning, "[!CAUTION]": Warning,
}

// takeAlert reports whether n is a quotation whose first line is such as "[!NOTE]", and removes that line.
func (d *document) takeAlert(n ast.Node) (BlockKind, bool) {
	paragraph, ok := n.FirstChild().(*ast.Paragraph)
	if !ok || n.Kind() != ast.KindBlockquote {
		return "", false
	}
	marker, ok := paragraph.FirstChild().(*ast.Text)
	if !ok || marker.NextSibling() != nil && !marker.SoftLineBreak() && !marker.HardLineBreak() {
		return "", false
	}
	kind, ok := alerts[strings.ToUpper(strings.TrimSpace(string(marker.Value(d.source))))]
	if !ok {
		return "", false
	}
	paragraph.RemoveChild(paragraph, marker)
	if !paragraph.HasChildren() {
		n.RemoveChild(n, paragraph)
	}
	return kind, true
}

// proseOf renders nodes as prose, with a callout in place of each alert.
func (d *document) proseOf(nodes []ast.Node) (blocks []Block) {
	d.allowHTML(nodes)
	start := 0
	for i, n := range nodes {
		kind, ok := d.takeAlert(n)
		if !ok {
			continue
		}
		blocks = append(blocks, d.proseBlock(nodes[start:i]))
		blocks = append(blocks, Block{Kind: kind, Line: d.lineOf(n), Children: []Block{d.proseBlock(children(n))}})
		start = i + 1
	}
	return append(blocks, d.proseBlock(nodes[start:]))
}

func (d *document) proseBlock(nodes []ast.Node) Block {
	return Block{Kind: Prose, Line: d.firstLine, HTML: d.renderWithFootnotes(nodes)}
}
