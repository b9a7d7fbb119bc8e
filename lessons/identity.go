package lessons

import (
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
)

// identityParser reads the words that options' keys and headings' anchors are made from. Stored answers and
// notes hang on those, so it must never learn new syntax: that goes into lessonMarkdown alone.
var identityParser = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList)).Parser()

// blockPlace finds the same block in two readings of one source.
type blockPlace struct {
	kind   ast.NodeKind
	offset int
}

// identity returns a heading, a list or a list's item as identityParser reads it.
func (d *document) identity(n ast.Node) ast.Node {
	if d.identities == nil {
		d.identities = map[blockPlace]ast.Node{}
		walk(d.parseWith(identityParser), func(twin ast.Node) {
			d.identities[blockPlace{twin.Kind(), twin.Pos()}] = twin
		})
	}
	if twin, ok := d.identities[blockPlace{n.Kind(), n.Pos()}]; ok && n.Pos() >= 0 {
		return twin
	}
	return n
}

// detach removes a list from both readings.
func (d *document) detach(list ast.Node) {
	for _, n := range []ast.Node{d.identity(list), list} {
		if parent := n.Parent(); parent != nil {
			parent.RemoveChild(parent, n)
		}
	}
}
