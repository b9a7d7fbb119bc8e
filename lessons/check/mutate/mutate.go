// Package mutate makes small mistakes in a Go file, one at a time, to see whether its tests notice.
package mutate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// Mutant is a file with one mistake. Its lines keep their numbers. It may not compile.
type Mutant struct {
	Line int
	// Change says what was done, such as "dropped `hits++`".
	Change string
	Source string
}

// All returns every mutant of source, by line.
func All(source string) ([]Mutant, error) {
	m := &mutator{files: token.NewFileSet(), source: source}
	file, err := parser.ParseFile(m.files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("read the code to change: %w", err)
	}
	ast.PreorderStack(file, nil, func(node ast.Node, outer []ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			m.removeLocks(node)
		case *ast.BinaryExpr:
			m.changeComparison(node)
		case *ast.ReturnStmt:
			m.hideError(node, outer)
		case ast.Stmt:
			m.drop(node, outer[len(outer)-1])
		}
		return true
	})
	slices.SortStableFunc(m.mutants, func(a, b Mutant) int { return cmp.Compare(a.Line, b.Line) })
	return m.mutants, nil
}

type mutator struct {
	files   *token.FileSet
	source  string
	mutants []Mutant
}

type edit struct {
	node ast.Node
	text string
}

// add takes edits in the order of the source.
func (m *mutator) add(change string, edits ...edit) {
	source := m.source
	for _, e := range slices.Backward(edits) {
		source = source[:m.offset(e.node.Pos())] + e.text + source[m.offset(e.node.End()):]
	}
	m.mutants = append(m.mutants, Mutant{m.files.Position(edits[0].node.Pos()).Line, change, source})
}

func (m *mutator) offset(pos token.Pos) int { return m.files.Position(pos).Offset }

func (m *mutator) text(node ast.Node) string {
	return m.source[m.offset(node.Pos()):m.offset(node.End())]
}

func (m *mutator) quoted(node ast.Node) string {
	first, _, isLong := strings.Cut(m.text(node), "\n")
	if isLong {
		first += " …"
	}
	return "`" + first + "`"
}

// skipping keeps the statement's text, so that its variables and imports are still used.
func (m *mutator) skipping(stmt ast.Stmt) edit {
	return edit{stmt, "if false { " + m.text(stmt) + " }"}
}

func (m *mutator) drop(stmt ast.Stmt, parent ast.Node) {
	var siblings []ast.Stmt
	switch parent := parent.(type) {
	case *ast.BlockStmt:
		siblings = parent.List
	case *ast.CaseClause:
		siblings = parent.Body
	case *ast.CommClause:
		siblings = parent.Body
	}
	if _, method := mutexCall(stmt); slices.Contains(siblings, stmt) && method == "" && isDroppable(stmt) {
		m.add("dropped "+m.quoted(stmt), m.skipping(stmt))
	}
}

func isDroppable(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		return stmt.Tok != token.DEFINE
	case *ast.ExprStmt, *ast.IncDecStmt, *ast.DeferStmt, *ast.GoStmt, *ast.SendStmt:
		return true
	}
	return false
}

var opposites = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL,
	token.LSS: token.GEQ, token.GEQ: token.LSS,
	token.GTR: token.LEQ, token.LEQ: token.GTR,
}

func (m *mutator) changeComparison(expr *ast.BinaryExpr) {
	opposite, isComparison := opposites[expr.Op]
	if !isComparison {
		return
	}
	if isErrorTest(expr) {
		asIfNil := map[token.Token]string{token.NEQ: " && false)", token.EQL: " || true)"}[expr.Op]
		m.add("ignored the error in "+m.quoted(expr), edit{expr, "(" + m.text(expr) + asIfNil})
	}
	flipped := m.source[m.offset(expr.Pos()):m.offset(expr.OpPos)] + opposite.String() +
		m.source[m.offset(expr.OpPos)+len(expr.Op.String()):m.offset(expr.End())]
	m.add(fmt.Sprintf("flipped %s to %s in %s", expr.Op, opposite, m.quoted(expr)), edit{expr, flipped})
}

func isErrorTest(expr ast.Expr) bool {
	test, ok := expr.(*ast.BinaryExpr)
	return ok && isNamed(test.Y, "nil") && strings.HasSuffix(strings.ToLower(lastName(test.X)), "err")
}

// hideError returns nil in place of a function's error.
func (m *mutator) hideError(stmt *ast.ReturnStmt, outer []ast.Node) {
	results := resultsOf(outer)
	if results.NumFields() == 0 || len(stmt.Results) != results.NumFields() || !isNamed(results.List[len(results.List)-1].Type, "error") {
		return
	}
	failure := stmt.Results[len(stmt.Results)-1]
	if !isNamed(failure, "nil") {
		m.add("returned nil in place of "+m.quoted(failure), edit{failure, "func(error) error { return nil }(" + m.text(failure) + ")"})
	}
}

func resultsOf(outer []ast.Node) *ast.FieldList {
	for _, node := range slices.Backward(outer) {
		switch node := node.(type) {
		case *ast.FuncLit:
			return node.Type.Results
		case *ast.FuncDecl:
			return node.Type.Results
		}
	}
	return nil
}

// removeLocks takes out each Lock together with the Unlocks that follow it, up to the next Lock.
func (m *mutator) removeLocks(function *ast.FuncDecl) {
	var sections [][]edit
	open := map[string]int{}
	for node := range ast.Preorder(function) {
		stmt, _ := node.(ast.Stmt)
		mutex, method := mutexCall(stmt)
		if method == "" {
			continue
		}
		if strings.HasSuffix(method, "Lock") {
			open[m.text(mutex)] = len(sections)
			sections = append(sections, nil)
		}
		if i, ok := open[m.text(mutex)]; ok {
			sections[i] = append(sections[i], m.skipping(stmt))
		}
	}
	for _, edits := range sections {
		m.add("removed "+m.quoted(edits[0].node)+" and its unlocking", edits...)
	}
}

func mutexCall(stmt ast.Stmt) (mutex ast.Expr, method string) {
	var call *ast.CallExpr
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		call, _ = stmt.X.(*ast.CallExpr)
	case *ast.DeferStmt:
		call = stmt.Call
	}
	if call == nil || len(call.Args) > 0 {
		return nil, ""
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !slices.Contains([]string{"Lock", "Unlock", "RLock", "RUnlock"}, selector.Sel.Name) {
		return nil, ""
	}
	return selector.X, selector.Sel.Name
}

func isNamed(expr ast.Expr, name string) bool {
	ident, ok := expr.(*ast.Ident)
	return ok && ident.Name == name
}

// lastName is "err" for both err and call.err.
func lastName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	}
	return ""
}
