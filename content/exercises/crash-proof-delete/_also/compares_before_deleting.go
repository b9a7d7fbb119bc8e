// Notes hold ids. Only Repair removes them, one at a time, and it spares a copy that is already right.
package outbox

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"stalemate/exercises/kit/shop"
)

// Writer is one server's way to change products. It is safe for concurrent use.
type Writer struct {
	db    Database
	cache shop.Cache
}

// New returns the Writer of one server.
func New(db Database, cache shop.Cache) *Writer {
	return &Writer{db: db, cache: cache}
}

func (w *Writer) SaveProduct(ctx context.Context, p shop.Product) error {
	if _, err := w.db.Commit(ctx, Transaction{Save: []shop.Product{p}, AddNotes: []string{strconv.Itoa(p.ID)}}); err != nil {
		return fmt.Errorf("saving product %d: %w", p.ID, err)
	}
	for range 3 {
		if w.cache.Delete(context.WithoutCancel(ctx), Key(p.ID)) == nil {
			break
		}
	}
	return nil
}

func (w *Writer) Repair(ctx context.Context) error {
	notes, err := w.db.Notes(ctx)
	if err != nil {
		return err
	}
	for _, note := range notes {
		err = errors.Join(err, w.mend(ctx, note))
	}
	return err
}

func (w *Writer) mend(ctx context.Context, note Note) error {
	id, err := strconv.Atoi(note.Text)
	if err != nil {
		return err
	}
	p, err := w.db.Product(ctx, id)
	if err != nil {
		return err
	}
	value, found, err := w.cache.Get(ctx, Key(id))
	if err != nil {
		return err
	}
	if found && value != p.Encode() {
		if err := w.cache.Delete(ctx, Key(id)); err != nil {
			return err
		}
	}
	_, err = w.db.Commit(ctx, Transaction{RemoveNotes: []int{note.ID}})
	return err
}
