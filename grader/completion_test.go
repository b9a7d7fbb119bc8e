package grader

import (
	"fmt"
	"strings"
	"testing"

	"stalemate/exercises"
)

const completedHead = `package calc
import ("context"; "os"; "sort"; "sync"; "stalemate/exercises/kit/shop")
// Магазин ☕ 𝄞
type store struct {
	sync.Mutex
	cache shop.Cache // общий
	db    shop.DB
}
func broken() { if true {
func (s *store) get(ctx context.Context, цена int) {
	`

// offered returns a line for each candidate at the ‸ in body.
func offered(t *testing.T, g *Grader, body string) string {
	t.Helper()
	before, after, _ := strings.Cut(completedHead+body+"\n\treturn\n}\n\n// later comes after.\nfunc later() *store { return nil }\n", "‸")
	job := adding(before + after)
	job.Given = []exercises.File{{Name: "given.go", Text: "package calc\n// box is given.\ntype box[T any] struct{ item T }\n"}}
	job.Tests = append(job.Tests, exercises.File{Name: "hidden_inner_test.go", Text: "package calc\nvar secret int\n"})
	found, err := g.Complete(t.Context(), job, len(before))
	must(t, err)
	var lines strings.Builder
	for _, c := range found {
		fmt.Fprintf(&lines, "\n%s|%s|%s|%s", c.Label, c.Detail, c.Import, c.Doc)
	}
	return lines.String()
}

func TestCompletionKnowsTypes(t *testing.T) {
	t.Parallel()
	g := open(t, "auto")
	const get = "Get|(ctx context.Context, key string) (value string, ok bool, err error)||Get reports a miss with ok == false"
	for _, c := range []struct{ body, has, lacks string }{
		{"s.cache.‸", get, "Sell|"},
		{"_ = \"é☕𝄞\"; s.cache.Ge‸tMany(ctx)", get, "Sell|"},
		{"if v, ok, err := s.cache.‸", get, "Sell|"},
		{"if v, ok, err := s.cache.Get(ctx, 1); err.‸", "Error|() string", "Get|"},
		{"for _, p := range s.db.‸", "Product|(ctx context.Context, id int) (shop.Product, error)||Product returns ErrNotFound", "Get|"},
		{"for i := s.cache.‸", get, "Sell|"},
		{"switch {\ncase s.cache.‸", get, "Sell|"},
		{"go func() { defer println(1, s.cache.‸", get, "Sell|"},
		{"x := := 1\nundefined(s.\ncache.‸)", get, "Sell|"},
		{"defer s.‸", "Unlock|()", "Get|"},
		{"s.‸", "cache|shop.Cache||общий", "state|"},
		{"s.‸", "Lock|()||Lock locks m.", "mu|"},
		{"later().‸", "get|(ctx context.Context, цена int)", "later|"},
		{"p, _ := s.db.Product(ctx, 1)\np.‸", "Encode|() string", "Get|"},
		{"var b box[shop.Cache]\nb.item.‸", get, "item|"},
		{"shop.‸", "ErrSoldOut|error||ErrSoldOut means", "Get|"},
		{"sort.‸", "Ints|(x []int)||Ints sorts a slice", "insertionSort|"},
		{"strings.‸", "Cut|(s string, sep string) (before string, after string, found bool)|strings|Cut slices s", "Ints|"},
		{"sort := s.cache\nsort.‸", get, "Ints|"},
		{"_ = &store{cache: nil, ‸", "db|shop.DB", "cache|"},
		{"{ gone := 1 }\nц‸", "цена|int", "gone|"},
		{"‸\nafter := 1", "later|() *store||later comes after.", "after|"},
		{"‸", "box|type||box is given.", "secret|"},
		{"‸", "tick|stalemate/exercises/kit/tick|stalemate/exercises/kit/tick", "Add|"},
	} {
		if got := offered(t, g, c.body); !strings.Contains(got, "\n"+c.has) || strings.Contains(got, "\n"+c.lacks) {
			t.Errorf("%q should offer %q and not %q:%.1500s", c.body, c.has, c.lacks, got)
		}
	}
	for _, body := range []string{"// s.‸", `_ = "s.‸"`, "os.‸", "nothing.‸"} {
		if got := offered(t, g, body); got != "" {
			t.Errorf("%q offers%.300s", body, got)
		}
	}
}

func TestCompletionOutlivesHostileSource(t *testing.T) {
	t.Parallel()
	g, log := openLogged(t)
	body := fmt.Sprintf("const c0 = %q\n", strings.Repeat("x", 32<<10))
	for i := range 17 {
		body += fmt.Sprintf("const c%d = c%d + c%[2]d\n", i+1, i)
	}
	if got := offered(t, g, body+"_ = len(c17)\ns.cache.‸"); got != "" || !strings.Contains(log.String(), "nothing was completed") {
		t.Errorf("4 GiB of constants gave %.200q, and the log %q", got, log)
	}
	if got := offered(t, g, "s.cache.‸"); got == "" {
		t.Error("completion did not recover")
	}
}
