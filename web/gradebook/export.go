package gradebook

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Format is a way to write the gradebook as text.
type Format string

// Excel splits at commas in English settings and at semicolons in Russian ones.
// UTF-16 with tabs is the one form that it opens alike in both.
const (
	ForExcel Format = "excel"
	PlainCSV Format = "csv" // UTF-8 with a BOM, and commas
)

// A spreadsheet may split at another separator than ours, so what follows any of them could start a cell.
var formulaStart = regexp.MustCompile(`(^|[,;\t\r\n])([\s"]*[=+\-@])`)

func inert(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }

// Export streams the book: a row for each learner, and two columns for each lesson and exercise.
func (b Book) Export(ctx context.Context, to io.Writer, format Format) error {
	encoding, separator := unicode.UTF8BOM, ','
	if format == ForExcel {
		encoding, separator = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), '\t'
	}
	encoder := transform.NewWriter(to, encoding.NewEncoder())
	w := csv.NewWriter(encoder)
	w.Comma, w.UseCRLF = separator, true

	cells := []string{"Name", "Email", "Cohort", "Points", "Out of"}
	for _, lesson := range b.Course.Lessons {
		cells = append(cells, "lesson "+lesson.ID+" points", "lesson "+lesson.ID+" state")
	}
	for _, e := range b.Course.Exercises {
		cells = append(cells, "exercise "+e.ID+" points", "exercise "+e.ID+" state")
	}
	if err := w.Write(cells); err != nil {
		return err
	}
	for row, err := range b.Rows(ctx) {
		if err != nil {
			return err
		}
		cells = append(cells[:0], inert(row.Name), inert(row.Email), inert(row.Terms.Cohort), row.Points.String(), row.OutOf.String())
		for _, score := range row.Lessons {
			cells = append(cells, score.Points.String(), string(score.State))
		}
		for _, score := range row.Exercises {
			state := string(score.State)
			if score.Late {
				state += " late"
			}
			cells = append(cells, score.Points.String(), state)
		}
		if err := w.Write(cells); err != nil {
			return err
		}
	}
	w.Flush()
	return errors.Join(w.Error(), encoder.Close())
}
