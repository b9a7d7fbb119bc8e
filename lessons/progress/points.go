package progress

import (
	"regexp"
	"strconv"
	"strings"
)

// Points are counted in hundredths, so that a total is exactly the sum of what is shown.
type Points int

const (
	// Point is one whole point, which is what an item is worth unless the terms say otherwise.
	Point Points = 100
	// MostPoints is the most that an item or a lesson can be worth.
	MostPoints = 1000 * Point
)

// String gives "3" or "2.5".
func (p Points) String() string { return strconv.FormatFloat(p.Float(), 'f', -1, 64) }

// Float is the number of points, for a spreadsheet.
func (p Points) Float() float64 { return float64(p) / float64(Point) }

// part is p × done / total, to the nearest hundredth. A half goes up.
func (p Points) part(done, total int) Points {
	return Points((2*int64(p)*int64(done) + int64(total)) / (2 * int64(total)))
}

var writtenPoints = regexp.MustCompile(`^(\d{1,9})(?:[.,](\d{1,2}))?$`)

// ParsePoints reads "3", "2.5" or "2,5". It refuses what is negative, finer than a hundredth or over MostPoints.
func ParsePoints(text string) (Points, bool) {
	parts := writtenPoints.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, false
	}
	hundredths, err := strconv.Atoi(parts[1] + (parts[2] + "00")[:2])
	if err != nil || Points(hundredths) > MostPoints {
		return 0, false
	}
	return Points(hundredths), true
}
