// The learner decides who makes the next call, which delete fails and when a server dies.
// Try it with: go run . cure=none moves=a.crash-1
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/lab"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
	"stalemate/exercises/kit/trace"
)

const (
	oldPrice, newPrice = 1490, 1290
	mostFaults         = 2
)

type cure struct {
	write     func(server, context.Context, shop.Product) error
	relay     func(server, context.Context) error
	hasReader bool
	// The notes for before the end, after a stale ending and after a fresh one.
	start, beaten, held string
}

var cures = map[string]cure{
	"none": {
		write:  server.write,
		start:  "The writer will save and delete.",
		beaten: "The price is saved, and nobody knows that a delete is owed. Now try a cure.",
		held:   "The cache and the database agree. Start again, and strike between the two calls.",
	},
	"retry": {
		write:  server.writeAndRetry,
		start:  "The writer will save, and then try the delete up to 3 times, in a deferred function.",
		beaten: "The loop died with its process, and a killed process runs nothing that it has deferred.",
		held:   "The cache and the database agree. A retry outlasts a failed call. What does it not outlast?",
	},
	"both-sides": {
		write: server.deleteAndWrite, hasReader: true,
		start:  "The writer will delete, save and delete again. A reader fills the key if it is empty, with a lease.",
		beaten: "The reader put the old price back before the save, so only the lost delete could have removed it.",
		held:   "No old copy is left. But must the key stay empty between the first delete and the save?",
	},
	"note-first": {
		write: server.noteAndWrite, relay: server.relay, hasReader: true,
		start:  "The writer will add a note, save and delete, in three calls. For each note, the relay deletes the copy and then removes the note. A reader fills the key if it is empty.",
		beaten: "The relay's delete came before the save, and used up the note. None was left for the delete that was lost.",
		held:   "No old copy is left. What if the relay comes early, and a reader comes after it?",
	},
	"remove-first": {
		write: server.writeWithNote, relay: server.relayRemovingFirst,
		start:  "The writer will save the price and a note in one transaction, and then delete. For each note, the relay removes the note and then deletes the copy.",
		beaten: "Once the note was removed, the delete was owed only in the relay's memory.",
		held:   "No old copy is left. You have two faults, and the relay has a gap of its own.",
	},
	"outbox": {
		write: server.writeWithNote, relay: server.relay,
		start: "The writer will save the price and a note in one transaction, and then delete. For each note, the relay deletes the copy and then removes the note.",
		held:  "The note is there for as long as the old copy is.",
	},
}

var errStale = errors.New("the next customer gets the old price")

// round is one run of a cure.
type round struct {
	cure
	table notes
	shown int // the price that the next customer gets
}

func (r *round) scenario(w *sim.World) explore.Judge {
	r.table = nil
	start := func(w *sim.World) server { return server{database{w.DB(), w, &r.table}, w.Cache()} }
	coffee := shop.Product{ID: 7, Price: oldPrice}
	w.Put(coffee)
	if err := w.Cache().Set(w.Context(), key, coffee.Encode(), ttl); err != nil {
		log.Fatal(err)
	}

	// The diagram shows every error, so the requests drop them.
	writer := sim.NewServer(w, writerServer, start)
	writer.StaysDown = true
	writer.Go("Writer", func(ctx context.Context, s server) { _ = r.write(s, ctx, shop.Product{ID: 7, Price: newPrice}) })
	w.AllowUpTo(mostFaults, sim.Crash(writer), sim.FailedCall(sim.Cache, "delete"))
	if r.relay != nil {
		relay := sim.NewServer(w, relayServer, start)
		relay.StaysDown = true
		relay.Go("Relay", func(ctx context.Context, s server) { _ = r.relay(s, ctx) })
		w.Allow(sim.Crash(relay))
	}
	if r.hasReader {
		w.Go("Reader", start(w).fill)
	}
	return func() error { return r.judge(w, start(w)) }
}

// judge lets the relay make one more pass, in which nothing fails, and then sends a customer.
func (r *round) judge(w *sim.World, s server) error {
	if r.relay != nil {
		if err := w.Do("Relay", func(ctx context.Context) {
			w.Remark(ctx, "", nextPass)
			_ = r.relay(s, ctx)
		}); err != nil {
			return err
		}
	}
	if err := w.Do("Next", func(ctx context.Context) { r.shown = s.price(ctx) }); err != nil {
		return err
	}
	if r.shown != w.Product(7).Price {
		return errStale
	}
	return nil
}

func main() {
	r := &round{cure: cures[lab.Choice("cure")]}
	game := explore.Play(r.scenario, lab.Moves("moves"))
	w := game.World
	sequence := captioned(w.Sequence("What has happened"))
	lab.Show(trace.Number{Label: "Database", Value: shop.Euros(w.Product(7).Price)})
	if r.relay != nil {
		lab.Show(trace.Number{Label: "Notes", Value: fmt.Sprint(len(r.table))})
	}
	note := r.start
	switch {
	case len(game.Next) > 0:
		lab.Show(
			trace.Number{Label: "Cache", Value: cached(w)},
			trace.Number{Label: "Faults left", Value: fmt.Sprint(mostFaults - faultsIn(sequence))},
		)
	case errors.Is(game.Err, errStale):
		sequence.Steps[len(sequence.Steps)-1].Mark = trace.Stale
		lab.Show(
			trace.Number{Label: "Next customer", Value: shop.Euros(r.shown), Mark: trace.Stale},
			trace.Number{Label: "Stale for", Value: fmt.Sprint(w.Entries()[key].Expires-w.Now(), " ticks"), Mark: trace.Stale},
		)
		note = r.beaten
		if r.relay != nil {
			lab.Reached()
		}
	default:
		lab.Show(trace.Number{Label: "Next customer", Value: shop.Euros(r.shown)})
		note = r.held
		if r.beaten == "" {
			all := explore.Options{}.Search(r.scenario)
			note += fmt.Sprintf(" Of all %d orders with up to %d faults, %d leave a stale copy.", all.Orders, mostFaults, all.Failing)
		}
	}
	if len(sequence.Steps) > 0 {
		lab.Show(sequence)
	}
	lab.Show(trace.Note(note))
	lab.Offer(withoutIdleCrashes(game.Next)...)
}

func cached(w *sim.World) string {
	entry, ok := w.Entries()[key]
	if !ok {
		return "empty"
	}
	p, err := shop.DecodeProduct(entry.Value)
	if err != nil {
		return "a lease"
	}
	return shop.Euros(p.Price)
}

// withoutIdleCrashes drops the crash of a server whose request has ended, which would only waste a fault.
func withoutIdleCrashes(moves []trace.Move) []trace.Move {
	requestOf := map[string]string{"crash-1": "a", "crash-2": "b"}
	return slices.DeleteFunc(slices.Clone(moves), func(m trace.Move) bool {
		request, isCrash := requestOf[m.ID]
		return isCrash && !slices.ContainsFunc(moves, func(other trace.Move) bool { return other.ID == request })
	})
}
