package scaffold

import (
	"crypto/sha256"
	"fmt"
	"io/fs"

	"stalemate/exercises"
)

// originFile records what a course was copied from. The hash tells apart builds that have no version.
func originFile(course fs.FS, version string) (exercises.File, error) {
	hash := sha256.New()
	err := fs.WalkDir(course, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(course, name)
		fmt.Fprintf(hash, "%q %d %s", name, len(data), data)
		return err
	})
	if err != nil {
		return exercises.File{}, fmt.Errorf("read the course to copy: %w", err)
	}
	const text = "# Copied from the built-in course. To take later changes, see docs/authoring.md in Stalemate.\nstalemate: %s\ncourse: %x\n"
	return exercises.File{Name: "builtin-version.txt", Text: fmt.Sprintf(text, version, hash.Sum(nil)[:6])}, nil
}
