package explore

import (
	"fmt"
	"strings"

	"stalemate/exercises/kit/internal/watch"
	"stalemate/exercises/kit/trace"
)

// summary is a Result as a figure.
type summary struct{ Result }

func (s summary) Lines() []string { return []string{s.Summary()} }

func (s summary) Trace() trace.Trace {
	t := trace.Note(s.Summary()).Trace()
	if len(s.idleKinds) > 0 {
		t.Doubt = "no call gave a chance to " + eitherOf(s.idleKinds) + "; check the name of the service and of the op, which is the first word of a call"
	}
	return t
}

// Summary says how many orders were tried, what they covered in full, and whether data races were looked for.
func (r Result) Summary() string {
	if r.mostFaults == 0 {
		return fmt.Sprintf("%s: %d failed. %s", r.triedOrders(), r.Failing, r.triedRaces())
	}
	return fmt.Sprintf("%s: %d failed. %s %s", r.triedFaults(), r.Failing, r.faultKindsInWords(), r.triedRaces())
}

func (r Result) triedOrders() string {
	switch {
	case !r.Complete && r.Failing > 0:
		return fmt.Sprintf("Tried %d of the possible orders of calls, not all of them", r.Orders)
	case !r.Complete:
		return fmt.Sprintf("Tried %d orders of calls, some at random, which is not all of them", r.Orders)
	case r.Orders == 1:
		return "Tried the only possible order of calls"
	}
	return fmt.Sprintf("Tried all %d possible orders of calls", r.Orders)
}

func (r Result) triedFaults() string {
	covered := r.coveredBelow - 1
	switch {
	case r.Complete:
		return fmt.Sprintf("Tried every order with %s, %d in all", atMost(r.mostFaults, "fault"), r.Orders)
	case covered < 0 || r.Orders == 1:
		return fmt.Sprintf("Tried %d of the possible orders, the simplest first", r.Orders)
	}
	faults := min(covered, r.mostFaults)
	return fmt.Sprintf("Tried %d orders, not all of them, but every one with %s and %s out of turn",
		r.Orders, atMost(faults, "fault"), atMost(covered-faults, "move"))
}

func atMost(n int, thing string) string {
	switch n {
	case 0:
		return "no " + thing
	case 1:
		return "at most one " + thing
	}
	return fmt.Sprintf("at most %d %ss", n, thing)
}

func (r Result) faultKindsInWords() string { return "A fault here is " + eitherOf(r.faultKinds) + "." }

func eitherOf(kinds []string) string {
	text := strings.Join(kinds, ", ")
	if i := strings.LastIndex(text, ", "); i >= 0 {
		text = text[:i] + " or " + text[i+len(", "):]
	}
	return text
}

func (r Result) triedRaces() string {
	switch {
	case !r.wantsRaces:
		return "Requests switch only at calls to a service, so this does not look for data races."
	case !watch.Rewritten:
		return "Data races were not looked for in this run. On your own machine, go test -race does that."
	case r.Failing > 0:
		return "Data races are looked for once these pass."
	case r.Err != nil:
		return fmt.Sprintf("Then a request was paused inside your own code, and order %d of those failed.", r.Parked)
	case r.Parked == 0:
		return "No two requests touched the same memory, so there was no data race."
	case !r.followedEveryLead:
		return fmt.Sprintf("%d more orders paused a request at some of the places where your code shares memory, and showed no data race.", r.Parked)
	}
	return fmt.Sprintf("%d more orders paused a request where your code shares memory, and showed no data race.", r.Parked)
}
