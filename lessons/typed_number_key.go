package lessons

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var (
	keyWithUnit    = regexp.MustCompile(`^[€$\p{L}]*([+-]?[\d.,]+)[%€$\p{L}/.]*$`)
	unitAfterKey   = regexp.MustCompile(`\d ?([%€$\p{L}][%€$\p{L}/. ]*)$`)
	groupedByComma = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	groupedByDot   = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
	unclearDigits  = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	plusMinus      = regexp.MustCompile(`±|\+/?-`)
)

// parseRange reads a key such as "30" or "30 ± 2".
func parseRange(text string) (value, tolerance float64, err error) {
	parts := plusMinus.Split(text, 2)
	value, err = parseKey(parts[0])
	if err != nil || len(parts) == 1 {
		return value, 0, err
	}
	tolerance, err = parseKey(parts[1])
	return value, tolerance, err
}

// parseKey reads an author's number. Unlike in an answer, a lone dot is always a decimal point, and letters never scale it.
func parseKey(text string) (float64, error) {
	m := keyWithUnit.FindStringSubmatch(strings.Join(strings.Fields(plainTypography.Replace(text)), ""))
	if m == nil {
		return 0, ErrNotANumber
	}
	if unclearDigits.MatchString(m[1]) && strings.Contains(m[1], ",") {
		return 0, ErrUnclearSeparator
	}
	return parseDigits(m[1])
}

// parseDigits takes a lone dot or comma for the decimal point.
func parseDigits(digits string) (float64, error) {
	several := strings.Count(digits, ",")+strings.Count(digits, ".") > 1
	switch {
	case several && groupedByComma.MatchString(digits):
		digits = strings.ReplaceAll(digits, ",", "")
	case several && groupedByDot.MatchString(digits):
		digits = strings.ReplaceAll(digits, ".", "")
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", "."), 64)
	if err != nil {
		return 0, ErrNotANumber
	}
	return value, nil
}

func shownUnit(q *Question) string { return cmp.Or(q.namedUnit, unitOfKeys(q)) }

// otherMeasure finds a measure in a key that is not the question's unit, as the "s" of "1 s ± 100 ms". It returns "" if there is none.
func otherMeasure(key, unit string) string {
	for _, part := range plusMinus.Split(plainWords(key), 2) {
		m := unitAfterKey.FindStringSubmatch(strings.TrimSpace(part))
		if m == nil || unit == "" {
			continue
		}
		if written, known := measures[plainNumber(m[1])]; known && written != measureOf(parseUnit(plainNumber(unit)).of) {
			return m[1]
		}
	}
	return ""
}

// unitOfKeys returns the unit that every right answer is written with, as in "200 MB", or "".
func unitOfKeys(q *Question) (unit string) {
	for _, o := range q.rightOptions() {
		text := plainWords(o.Text)
		if strings.HasSuffix(text, "%") {
			text = strings.TrimSpace(plusMinus.Split(text, 2)[0]) // "30 ± 2%" need not be a percentage
		}
		m := unitAfterKey.FindStringSubmatch(text)
		if m == nil || unit != "" && unit != m[1] {
			return ""
		}
		unit = m[1]
	}
	return unit
}

// clearDigits writes a number so that it can be read in only one way.
func clearDigits(value float64) string {
	digits := strconv.FormatFloat(value, 'f', -1, 64)
	if unclearDigits.MatchString(digits) {
		return digits + "0"
	}
	return digits
}
