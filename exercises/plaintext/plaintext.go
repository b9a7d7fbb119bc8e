// Package plaintext says what counts as text, and cleans it of what editors add.
// Course files, rosters, forms and submissions all pass through it.
package plaintext

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Clean removes a byte order mark and carriage returns.
func Clean(text string) string { return lineEndings.Replace(strings.TrimPrefix(text, "\uFEFF")) }

// IsBinary reports whether data is anything but UTF-8 text. UTF-16 without a BOM is valid UTF-8, but has zero bytes.
func IsBinary(data []byte) bool { return !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 }
