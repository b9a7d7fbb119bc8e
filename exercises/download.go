package exercises

import (
	"archive/zip"
	"io"
	"path"
	"slices"
	"time"
)

// WriteZip writes the exercise as a module in which plain go test runs the visible checks on source.
func (e *Exercise) WriteZip(w io.Writer, source string) error {
	tests := e.importingAs(e.ID, slices.Concat(e.Visible, e.LocalOnly))
	files := slices.Concat([]File{ModuleFile(e.importPath(tests)), {"README.md", e.readme()}, {e.File, source}}, e.Given, tests)
	for _, f := range KitFiles() {
		files = append(files, File{path.Join(KitDir, f.Name), f.Text})
	}
	archive := zip.NewWriter(w)
	for _, f := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: path.Join(e.ID, f.Name), Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = io.WriteString(entry, f.Text)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// importPath is the path by which external tests import the learner's package.
func (e *Exercise) importPath(tests []File) string {
	for _, f := range tests {
		if own := e.ownImports(f.Text); len(own) > 0 {
			return own[0].path
		}
	}
	return "exercise"
}
