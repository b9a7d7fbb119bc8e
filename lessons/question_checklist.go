package lessons

import (
	"slices"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// checklist is shared by the kinds whose options are written with "[x]" and "[ ]".
type checklist struct{}

func (checklist) isItsList(list *ast.List) bool {
	return slices.ContainsFunc(children(list), func(item ast.Node) bool { return checkBox(item) != nil })
}

func checkBox(item ast.Node) *east.TaskCheckBox {
	if item.FirstChild() == nil {
		return nil
	}
	box, _ := item.FirstChild().FirstChild().(*east.TaskCheckBox)
	return box
}

func (checklist) readList(d *document, list ast.Node, q *Question) {
	for _, item := range children(list) {
		right := d.takeMark(item)
		o := d.option(item)
		o.Right = right
		q.Options = append(q.Options, o)
	}
}

// takeMark removes an item's box, which learners must not see, and reports whether it was ticked.
func (d *document) takeMark(item ast.Node) bool {
	box := checkBox(item)
	if box == nil {
		d.report(d.lineOf(item), `this option has no mark; start it with "[x]" if it is right, or "[ ]" if it is wrong`)
		return false
	}
	box.Parent().RemoveChild(box.Parent(), box)
	return box.IsChecked
}

func (checklist) hasKey(q *Question) bool { return len(q.rightOptions()) > 0 }

func (checklist) validate(*pageReader, *Question) {}

func (checklist) sameMeaning(a, b Option) bool { return a.Right == b.Right }

func (checklist) prepare(*Question) {}

func (checklist) remarks(q *Question, a Answer) (remarks []Remark) {
	for _, o := range byKey(q.among(a.Keys)) {
		remarks = append(remarks, Remark{HTML: o.Feedback})
	}
	return remarks
}

// among returns the options that have one of these keys, in the author's order.
func (q *Question) among(keys []string) []Option {
	return slices.DeleteFunc(slices.Clone(q.Options), func(o Option) bool { return !slices.Contains(keys, o.Key) })
}
