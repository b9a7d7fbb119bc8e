package accounts

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stalemate/exercises/message"
	"stalemate/exercises/plaintext"
)

// Limits on a roster.
const (
	MaxRosterBytes = 2 << 20
	MaxRosterRows  = 10_000
	// maxPreamble is how many rows of titles and headers may come on top of MaxRosterRows.
	maxPreamble = 50
)

// What can be wrong with a roster, and with one of its rows.
var (
	ErrRosterTooLarge = message.New("The roster is larger than the limit of 2 MiB. Split it into several files.")
	ErrTooManyRows    = message.New("The roster has more than the limit of 10,000 rows. Split it into several files.")
	ErrNotUnicode     = message.New("The file is not UTF-8 or UTF-16 text: it may be a workbook, or in a legacy code page. In the spreadsheet, choose Save As, then CSV UTF-8.")
	ErrNobody         = message.New("There is no email address in it.")
	ErrWhichColumn    = message.New("Several columns could hold the address. Call the right one Email, and remove or rename the others.")

	errNoAddress   = message.New("This row has no email address.")
	errBadAddress  = message.New("This is not an email address.")
	errWhichOne    = message.New("This row has several addresses. Add a header that calls the right column Email.")
	errOpenQuote   = message.New("A quotation mark on this line is never closed.")
	errNameTooLong = message.New("The name is longer than 100 characters.")
)

// Entry is one person of a roster, or a row that is not one.
type Entry struct {
	Line        int
	Email, Name string
	// Number and Group are read only under a header.
	Number, Group string
	// Text is the row as it was typed, if it has a Fault or is a Title.
	Text  string
	Fault message.Message
	// Title is set for a row above the list, which is skipped.
	Title bool
}

type row struct {
	line      int
	cells     []string
	openQuote bool
}

func (r row) hasAddress() bool { return slices.ContainsFunc(r.cells, isAddressLike) }

func isAddressLike(cell string) bool { return strings.Contains(cell, "@") }

func (r row) faulty(fault message.Message) Entry {
	const shown = 120
	text := []rune(strings.Join(slices.DeleteFunc(slices.Clone(r.cells), func(c string) bool { return c == "" }), " | "))
	line, _, _ := strings.Cut(string(text[:min(len(text), shown)]), "\n")
	return Entry{Line: r.line, Text: line, Fault: fault}
}

// ReadRoster reads a pasted list, or a spreadsheet saved as text. Its own errors are messages.
func ReadRoster(from io.Reader) ([]Entry, error) {
	data, err := io.ReadAll(io.LimitReader(from, MaxRosterBytes+1))
	if err != nil {
		return nil, fmt.Errorf("read the roster: %w", err)
	} else if len(data) > MaxRosterBytes {
		return nil, ErrRosterTooLarge
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || plaintext.IsBinary(data) {
		return nil, ErrNotUnicode
	}
	rows := splitRows(plaintext.Clean(string(data)))
	if len(rows) > MaxRosterRows+maxPreamble {
		return nil, ErrTooManyRows
	}
	entries, err := entriesOf(rows)
	if len(slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Title })) > MaxRosterRows {
		return nil, ErrTooManyRows
	}
	return entries, err
}

// A mail program writes "Petrova, Ana" <ana@example.org>. With the quote moved to the end, that is one cell.
var quotedName = regexp.MustCompile(`(?m)(^|[,;\t]) *"([^"\n]+)" *(<[^<>"\n]+>)`)

// splitRows uses the separator that leaves the most addresses in cells of their own.
func splitRows(text string) (best []row) {
	text = quotedName.ReplaceAllString(text, `$1"$2 $3"`)
	most := -1
	for _, separator := range "\t;," {
		rows := readRows(text, separator)
		score := 0
		for _, r := range rows {
			for _, cell := range r.cells {
				if _, _, ok := person(cell); ok {
					score += MaxRosterRows
				} else if isEmailHeader(cell) && len(r.cells) > 1 {
					score++
				}
			}
		}
		if score > most {
			best, most = rows, score
		}
	}
	return best
}

func readRows(text string, separator rune) (rows []row) {
	newReader := func(text string, lazy bool) *csv.Reader {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma = separator
		reader.FieldsPerRecord = -1
		reader.LazyQuotes = lazy
		reader.TrimLeadingSpace = separator != '\t'
		return reader
	}
	for reader := newReader(text, true); len(rows) <= MaxRosterRows+maxPreamble; {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if err != nil {
			break // with lazy quotes, only at the end
		}
		r := row{cells: cells}
		r.line, _ = reader.FieldPos(0)
		// A lazy reader lets an open quote swallow the rows below it.
		if raw := strings.TrimSpace(text[start:reader.InputOffset()]); strings.Contains(raw, "\n") {
			_, err := newReader(raw, false).Read()
			r.openQuote = err != nil
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if strings.Trim(strings.Join(cells, ""), ",; \t") != "" {
			rows = append(rows, r)
		}
	}
	return rows
}
