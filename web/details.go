package web

import (
	"stalemate/exercises/message"
	"stalemate/storage"
	"stalemate/web/accounts"
)

// correctDetails changes a person's name, student number and group.
func (s *Server) correctDetails(c *call, person int64) error {
	return s.db.EditDetails(c.Context(), c.User.ID, person, func(d *storage.Details) error {
		f := c.form()
		d.Name = f.name("name", f.edited("name", d.Name))
		d.Number = f.cleaned("number", d.Number, accounts.CleanNumber)
		d.Group = f.cleaned("group", d.Group, accounts.CleanGroup)
		return f.err()
	})
}

// cleaned is edited for a value that clean may turn down.
func (f *form) cleaned(field, stored string, clean func(string) (string, message.Message)) string {
	value, fault := clean(f.edited(field, stored))
	if !fault.IsZero() {
		f.invalid(field, fault)
	}
	return value
}
