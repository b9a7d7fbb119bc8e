package web

import (
	"crypto/rand"
	"net/url"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A page that answers a form, such as a preview or a refusal, has no address to come back to after a
// change of theme or language, and posting the form again could act twice. So it is given one for a while.
const (
	maxKeptPages     = 32
	keptPageLifetime = time.Hour
	keptParameter    = "kept"
)

type keptPage struct {
	address string
	until   time.Time
	show    func(*call) error
}

// keptPages holds the latest page of each login.
type keptPages = *lru.Cache[int64, keptPage]

func newKeptPages() keptPages {
	pages, _ := lru.New[int64, keptPage](maxKeptPages) // the size is valid
	return pages
}

// showAndKeep answers a form with show, which must change nothing and use only the call that it is given.
func (s *Server) showAndKeep(c *call, show func(*call) error) error {
	address, err := url.Parse(c.Path)
	if err == nil && c.User != nil {
		address.RawQuery = url.Values{keptParameter: {rand.Text()}}.Encode()
		c.Path = address.RequestURI()
		s.kept.Add(c.loginID, keptPage{c.Path, c.Now.Add(keptPageLifetime), show})
	}
	return show(c)
}

// keptOr returns the page that is kept at the call's address for its login, or else usual.
func (s *Server) keptOr(c *call, usual func(*call) error) func(*call) error {
	page, ok := s.kept.Peek(c.loginID)
	if ok && page.address == c.Path && c.Now.Before(page.until) {
		return page.show
	}
	return usual
}
