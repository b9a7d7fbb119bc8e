// fails: TestSaveShowsAtOnce

package outbox

func (w *Writer) SaveProduct(ctx context.Context, p shop.Product) error {
	_, err := w.db.Commit(ctx, Transaction{Save: []shop.Product{p}, AddNotes: []string{Key(p.ID)}})
	return err
}
