// Every save ends with a whole repair, and repairs take turns until the outbox is empty.
package outbox

import (
	"context"
	"sync"

	"stalemate/exercises/kit/shop"
)

// Writer is one server's way to change products. It is safe for concurrent use.
type Writer struct {
	db    Database
	cache shop.Cache
	turn  sync.Mutex
}

// New returns the Writer of one server.
func New(db Database, cache shop.Cache) *Writer {
	return &Writer{db: db, cache: cache}
}

func (w *Writer) SaveProduct(ctx context.Context, p shop.Product) error {
	if _, err := w.db.Commit(ctx, Transaction{Save: []shop.Product{p}, AddNotes: []string{Key(p.ID)}}); err != nil {
		return err
	}
	_ = w.Repair(ctx)
	return nil
}

func (w *Writer) Repair(ctx context.Context) error {
	w.turn.Lock()
	defer w.turn.Unlock()
	for {
		notes, err := w.db.Notes(ctx)
		if err != nil || len(notes) == 0 {
			return err
		}
		if err := w.cache.Delete(ctx, notes[0].Text); err != nil {
			return err
		}
		if _, err := w.db.Commit(ctx, Transaction{RemoveNotes: []int{notes[0].ID}}); err != nil {
			return err
		}
	}
}
