package main

import (
	"strconv"

	"stalemate/exercises/kit/lab"
	"stalemate/exercises/kit/trace"
)

func main() {
	stale := lab.Slider("ttl") - 1
	lab.Show(trace.Number{Label: "Stale ticks", Value: strconv.Itoa(stale)})
	if stale >= 10 {
		lab.Reached()
	}
}
