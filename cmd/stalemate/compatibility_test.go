package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"stalemate/storage"
)

var lineEnd = []byte("\r\n")

func onlyAddsColumns(line, released []byte) bool {
	added, kept := bytes.CutPrefix(line, released)
	return kept && (len(added) == 0 || added[0] == ',')
}

func TestAReleasedDatabaseExportsTheSameGradebook(t *testing.T) {
	t.Parallel()
	const released = "../../storage/testdata/format-1"
	want, err := os.ReadFile(filepath.Join(released, "export.csv"))
	must(t, err)
	database, err := os.ReadFile(filepath.Join(released, storage.FileName))
	must(t, err)
	data := t.TempDir()
	must(t, os.WriteFile(filepath.Join(data, storage.FileName), database, 0o600))

	for _, when := range []string{"on upgrading", "after the upgrade"} {
		var complaints bytes.Buffer
		export := exec.CommandContext(t.Context(), "stalemate", "export", "--data", data, "--content", filepath.Join(released, "course"), "--format", "csv")
		export.Stderr = &complaints
		got, err := export.Output()
		if err != nil {
			t.Fatalf("%s, export failed: %v\n%s", when, err, &complaints)
		}
		if !slices.EqualFunc(bytes.Split(got, lineEnd), bytes.Split(want, lineEnd), onlyAddsColumns) {
			t.Errorf("%s, the gradebook is\n%s\nand the release wrote\n%s", when, got, want)
		}
	}
}
