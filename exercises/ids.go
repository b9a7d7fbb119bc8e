package exercises

import (
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

// maxMixes bounds the hashing for an exercise with many test files and many ids.
const maxMixes = 256

func (e *Exercise) ids() []string { return append([]string{e.ID}, e.Formerly...) }

// ownImport is where a test imports the learner's package. The offsets include the quotes.
type ownImport struct {
	path       string
	start, end int
}

// ownImports finds the imports of this exercise, under any of its ids.
func (e *Exercise) ownImports(source string) (found []ownImport) {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", source, parser.ImportsOnly|parser.SkipObjectResolution) // the grader reports syntax
	for _, spec := range file.Imports {
		p, err := strconv.Unquote(spec.Path.Value)
		if err == nil && path.Base(path.Dir(p)) == "exercises" && slices.Contains(e.ids(), path.Base(p)) {
			start := fset.PositionFor(spec.Path.Pos(), false).Offset
			found = append(found, ownImport{path: p, start: start, end: start + len(spec.Path.Value)})
		}
	}
	return found
}

// importingAs returns tests that import this exercise by id. Their lines keep their numbers.
func (e *Exercise) importingAs(id string, tests []File) []File {
	tests = slices.Clone(tests)
	for i := range tests {
		for _, own := range slices.Backward(e.ownImports(tests[i].Text)) {
			text := tests[i].Text
			literal := strings.Replace(text[own.start:own.end], own.path, path.Dir(own.path)+"/"+id, 1)
			tests[i].Text = text[:own.start] + literal + text[own.end:]
		}
	}
	return tests
}

// FormerHashes returns the other hashes that these same checks have when the tests import the
// exercise by another of its ids, present or former. A verdict under any of them still stands.
func (e *Exercise) FormerHashes() []string {
	if len(e.Formerly) == 0 {
		return nil
	}
	written := slices.Concat(e.Visible, e.Hidden)
	var versions [][]File
	for _, id := range e.ids() {
		renamed := e.importingAs(id, written)
		versions = append(versions, renamed, reformatted(renamed, written))
	}
	var hashes []string
	for _, tests := range slices.Concat(versions, mixes(versions)) {
		hashes = append(hashes, e.hashWith(tests[:len(e.Visible)], tests[len(e.Visible):]))
	}
	slices.Sort(hashes)
	return slices.DeleteFunc(slices.Compact(hashes), func(hash string) bool { return hash == e.Hash })
}

// reformatted runs gofmt on the files that differ from how they are written, as an editor
// does on saving. That can move a renamed import.
func reformatted(files, written []File) []File {
	files = slices.Clone(files)
	for i, f := range files {
		if f == written[i] {
			continue
		}
		if formatted, err := format.Source([]byte(f.Text)); err == nil {
			files[i].Text = string(formatted)
		}
	}
	return files
}

// mixes returns every way to take each file from any of versions, since an author may reload
// after updating only some. It returns none if there are too many.
func mixes(versions [][]File) [][]File {
	all := [][]File{nil}
	for i := range versions[0] {
		var seen []File
		var longer [][]File
		for _, version := range versions {
			if slices.Contains(seen, version[i]) {
				continue
			}
			seen = append(seen, version[i])
			for _, mix := range all {
				longer = append(longer, append(slices.Clone(mix), version[i]))
			}
		}
		if len(longer) > maxMixes {
			return nil
		}
		all = longer
	}
	return all
}
