package outbox_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	outbox "stalemate/content/exercises/crash-proof-delete"
	"stalemate/exercises/kit/rule"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

// complaint is a whole sentence for the learner.
type complaint string

func (c complaint) Error() string { return string(c) }

func complain(format string, args ...any) error { return complaint(fmt.Sprintf(format, args...)) }

// judge reads the products, repairs on a server while nothing fails, and reads them again.
func (s *coffeeShop) judge(on server, ids ...int) error {
	return cmp.Or(
		s.Do("Customer", s.read(ids...)), on.Do("Last repair", s.repair), s.Do("Next", s.read(ids...)),
		s.keptTheRules(), s.outboxIsEmpty(),
	)
}

func (s *coffeeShop) keptTheRules() error {
	return rule.Check(s.World, savesTellTheTruth, rule.SavesAreStored, s.repairsOnlyRepair, freshAfterSmoothSave, s.freshAfterRepair, rule.CopiesExpire(outbox.TTL))
}

func (s *coffeeShop) outboxIsEmpty() error {
	if len(s.table.notes) == 0 {
		return nil
	}
	return complain("Repair ran alone and nothing failed, yet the outbox still holds %s. Remove a note once its work is done.", noteList(s.table.notes))
}

func (p *pass) succeeded() bool { return p.returned && p.err == nil }

// callsOf lists what a request did between two moments.
func callsOf(h sim.History, request string, from, to sim.Moment) (calls []sim.Call) {
	for _, c := range h.Calls {
		if c.Request == request && from.Before(c.At()) && c.At().Before(to) {
			calls = append(calls, c)
		}
	}
	return calls
}

func isSave(c sim.Call) bool          { return c.Service == sim.Database && c.Op == "save" }
func isRemoval(c sim.Call) bool       { return c.Service == sim.Database && c.Op == "remove" }
func isConfirmedSave(c sim.Call) bool { return isSave(c) && c.Err == nil }

func savesTellTheTruth(h sim.History) error {
	for _, o := range h.Operations {
		if !o.Saves || !o.Returned {
			continue
		}
		calls := callsOf(h, o.Request, o.Began, o.Ended)
		confirmed := slices.ContainsFunc(calls, isConfirmedSave) || o.Err == nil && readsBack(calls, o.Value)
		switch {
		case confirmed && o.Err != nil:
			return complain("The database confirmed the save of %s, and SaveProduct still returned the error %q. The price has changed, so return nil and leave the rest to Repair.", o.Subject, o.Err)
		case !confirmed && o.Err == nil:
			return complain("SaveProduct returned nil, although the database never confirmed the save of %s. Return the error of a commit that fails.", o.Subject)
		case !confirmed && !errors.Is(o.Err, shop.ErrUnavailable) && !errors.Is(o.Err, context.Canceled):
			return complain("The save of %s was not confirmed, and SaveProduct returned the error %q, which is not the database's and does not wrap it.", o.Subject, o.Err)
		case !confirmed && !o.Cancelled && !slices.ContainsFunc(calls, isDatabaseFailure):
			return complain("SaveProduct did not save %s, although the database was working. A cache that is down must not stop a save.", o.Subject)
		}
	}
	return nil
}

// readsBack reports whether a load showed the saved value, which confirms a save whose reply was lost.
func readsBack(calls []sim.Call, saved sim.Value) bool {
	return slices.ContainsFunc(calls, func(c sim.Call) bool { return c.Op == "load" && c.Err == nil && c.Value() == saved })
}

// freshAfterSmoothSave is rule.FreshAfterSave for the saves in which nothing went wrong.
func freshAfterSmoothSave(h sim.History) error {
	h.Operations = slices.DeleteFunc(slices.Clone(h.Operations), func(o sim.Operation) bool {
		return o.Saves && (o.Cancelled || slices.ContainsFunc(callsOf(h, o.Request, o.Began, o.Ended), sim.Call.Unanswered))
	})
	return rule.FreshAfterSave(h)
}

func isDatabaseFailure(c sim.Call) bool { return c.Service == sim.Database && c.Unanswered() }

func (s *coffeeShop) repairsOnlyRepair(h sim.History) error {
	for _, p := range s.passes {
		calls := callsOf(h, p.request, p.began, p.ended)
		if slices.ContainsFunc(calls, isSave) {
			return complain("Repair saved a product. A late repair could overwrite a newer price that way, so it must leave the products alone.")
		}
		if p.err != nil && !p.cancelled && !slices.ContainsFunc(calls, sim.Call.Unanswered) {
			return complain("Repair returned the error %q, although none of its calls failed.", p.err)
		}
	}
	return nil
}

func (s *coffeeShop) freshAfterRepair(h sim.History) error {
	for _, read := range h.Operations {
		if read.Saves || !read.Answered() || h.WasTrue(read.Subject, read.Value, read.Began, read.Ended) {
			continue
		}
		for _, p := range s.passes {
			if p.succeeded() && p.ended.Before(read.Began) && !h.WasTrue(read.Subject, read.Value, p.began, read.Ended) {
				return complain("Repair had returned nil, and then %s asked for %s and got %s, which was replaced before that Repair began. %s",
					read.Request, read.Subject, read.Value, s.whyStale(h, read, p))
			}
		}
	}
	return nil
}

// whyStale names the likeliest reason why a read got an old copy after a repair.
func (s *coffeeShop) whyStale(h sim.History, read sim.Operation, p *pass) string {
	versions := h.Versions(read.Subject)
	replaced := versions[len(versions)-1].Since
	var removal *sim.Call
	for _, c := range h.Calls {
		switch {
		case c.At().Before(replaced) || read.Began.Before(c.At()):
		case c.Service == sim.Cache && c.Op == "set" && c.Value() == read.Value:
			return fmt.Sprintf("%s stored that old value after the newer one was saved. A delete is right in any order, and a set is not.", c.Request)
		case isRemoval(c) && removal == nil:
			removal = &c
		}
	}
	switch {
	case p.cancelled:
		return "Its context ended before the work was done, and it reported success all the same."
	case slices.ContainsFunc(callsOf(h, p.request, p.began, p.ended), sim.Call.Unanswered):
		return "One of its calls failed, and it reported success all the same."
	case len(s.table.notes) > 0:
		return fmt.Sprintf("The outbox still holds %s.", noteList(s.table.notes))
	case removal != nil:
		return fmt.Sprintf("%s made the call “remove %s” while that copy was still in the cache. Remove a note only after a delete of its key that came later than the note, and worked.", removal.Request, removal.Key)
	case slices.ContainsFunc(h.Calls, func(c sim.Call) bool { return isRemoval(c) && c.At().Before(replaced) }):
		return "A note was removed before the save, and the save added none of its own. A note has to be committed together with the product."
	}
	return "The old copy was never deleted, and no note was there to say so. A note has to be committed together with the product."
}
