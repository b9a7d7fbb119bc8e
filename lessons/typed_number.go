package lessons

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	numberWithUnit = regexp.MustCompile(`^[€$\p{L}]*([+-]?[\d.,]+)[%€$\p{L}/.]*$`)
	groupedByComma = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	groupedByDot   = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
	plusMinus      = regexp.MustCompile(`±|\+/?-`)
)

// parseRange reads a key such as "30" or "30 ± 2".
func parseRange(text string) (value, tolerance float64, err error) {
	parts := plusMinus.Split(text, 2)
	value, err = parseNumber(parts[0])
	if err != nil || len(parts) == 1 {
		return value, 0, err
	}
	tolerance, err = parseNumber(parts[1])
	return value, tolerance, err
}

// parseNumber reads a number as people type it, with a unit or without.
func parseNumber(text string) (float64, error) {
	m := numberWithUnit.FindStringSubmatch(strings.Join(strings.Fields(plainTypography.Replace(text)), ""))
	if m == nil {
		return 0, ErrNotANumber
	}
	digits := m[1]
	separators := strings.Count(digits, ",") + strings.Count(digits, ".")
	switch {
	case groupedByComma.MatchString(digits) && separators == 1:
		return 0, ErrAmbiguousComma
	case groupedByComma.MatchString(digits):
		digits = strings.ReplaceAll(digits, ",", "")
	case groupedByDot.MatchString(digits) && separators > 1:
		digits = strings.ReplaceAll(digits, ".", "")
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", "."), 64)
	if err != nil {
		return 0, ErrNotANumber
	}
	return value, nil
}
