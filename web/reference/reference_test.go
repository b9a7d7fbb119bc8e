package reference

import (
	"path"
	"slices"
	"strings"
	"testing"

	"stalemate/exercises"
)

func TestEveryPublicPackageIsDocumented(t *testing.T) {
	for _, file := range exercises.KitFiles() {
		name := path.Dir(file.Name)
		if name == "." || strings.HasPrefix(name, "internal/") {
			continue
		}
		documented := func(p Package) bool { return p.Name == name && p.Doc != "" && len(p.Entries) > 0 }
		if !slices.ContainsFunc(Kit(), documented) {
			t.Errorf("%s is in a package that the reference leaves out", file.Name)
		}
	}
}

func TestGenericTypesAndTheirMethodsShow(t *testing.T) {
	code := map[string]string{}
	for _, p := range Kit() {
		for _, entry := range p.Entries {
			for _, line := range entry.Code {
				code[p.Name+"."+entry.Name] += line.Text + "\n"
			}
		}
	}
	for name, want := range map[string]string{
		"model.Step":            "type Step[S any] struct {\n\t// Text is",
		"model.Sequences.Check": "func (s Sequences[S]) Check(t T)",
	} {
		if !strings.Contains(code[name], want) {
			t.Errorf("%s shows as %q", name, code[name])
		}
	}
}
