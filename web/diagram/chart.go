package diagram

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"stalemate/exercises/kit/trace"
)

const (
	plotTop    = 8
	plotHeight = 170
	// A series of so few points has a dot at each.
	fewPoints = 3
)

func drawChart(chart trace.Chart) Figure {
	f := Figure{Kind: "chart", Title: chart.Title, X: chart.X, Y: chart.Y}
	across := emptyAxis()
	up := axis{}
	readings := map[float64][]string{}
	wholeX := true
	wholeY := true
	for _, s := range chart.Series {
		for _, p := range s.Points {
			across.include(p.X)
			up.include(p.Y)
			wholeX = wholeX && p.X == math.Trunc(p.X)
			wholeY = wholeY && p.Y == math.Trunc(p.Y)
			readings[bounded(p.X)] = append(readings[bounded(p.X)], s.Name+": "+number(p.Y))
		}
	}
	across, up = across.opened(), up.opened()
	interval := func(a axis, whole bool) float64 {
		if whole {
			return max(1, a.interval())
		}
		return a.interval()
	}
	rise := interval(up, wholeY)
	up.high = math.Ceil(up.high/rise) * rise
	down := func(y float64) int { return plotTop + int(math.Round(plotHeight*(1-up.share(y)))) }

	var c canvas
	for _, y := range up.ticks(rise) {
		c.add(`<line class="grid" x2="100%%" y1="%[1]d" y2="%[1]d"/><text class="scale end" x="-6" y="%[2]d">%[3]s</text>`, down(y), down(y)+4, number(y))
	}
	for _, x := range across.ticks(interval(across, wholeX)) {
		c.text("scale", across.share(x), plotTop+plotHeight+16, number(x))
	}
	c.cursor(plotTop, plotTop+plotHeight)
	others := 0
	for _, s := range chart.Series {
		class := "series series-yours"
		if !s.Yours && len(chart.Series) > 1 {
			class = fmt.Sprintf("series series-%d", others)
			others = others + 1
		}
		f.Series = append(f.Series, Key{s.Name, class})
		var points strings.Builder
		for _, p := range slices.SortedStableFunc(slices.Values(s.Points), func(a, b trace.Point) int { return cmp.Compare(a.X, b.X) }) {
			fmt.Fprintf(&points, "%.1f,%.1f ", 1000*across.share(p.X), 1000*(1-up.share(p.Y)))
			if len(s.Points) <= fewPoints {
				c.at("dot "+class, across.share(p.X), down(p.Y), disc)
			}
		}
		c.add(`<svg y="%d" width="100%%" height="%d" viewBox="0 0 1000 1000" preserveAspectRatio="none"><polyline class="%s" points="%s"/></svg>`,
			plotTop, plotHeight, class, points.String())
	}
	for _, x := range slices.Sorted(maps.Keys(readings)) {
		f.Steps = append(f.Steps, Step{Text: chart.X + " = " + number(x) + " → " + strings.Join(readings[x], "; "), Cursor: percent(across.share(x))})
	}
	f.SVG = c.finish(plotTop + plotHeight + 22)
	return f
}
