package lessons

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
)

// Question is a question in one language. It holds its answers, so it must
// never be sent to a browser whole.
type Question struct {
	ID       string
	Formerly []string
	Kind     QuestionKind
	Line     int
	// Section is the anchor of the heading that teaches it.
	Section     string
	Prompt      []Block
	Explanation []Block
	// Code is what a Predict, Blank or Bugline question is about.
	Code []CodeLine
	// Program prints the right answer. Most questions have none.
	Program *Program
	// Options are in the author's order. They are the choices; the accepted and
	// the foreseen typed answers; the lines; the steps; the items; or the rubric.
	Options []Option
	Buckets []Option
	Gaps    int

	// These are the same for every learner, so they are worked out when the course loads.
	shuffled  []Option
	codeHTML  string
	gapPieces []string
}

// Option is one entry of a question's list.
type Option struct {
	// Key is a hash of the option's text in the course's first language.
	Key      string
	Text     string
	HTML     string
	Feedback string // HTML
	Right    bool
	Line     int

	values []string // what a typed answer is compared with
	bucket int
}

func keyOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:12] }

func (q *Question) rightOptions() []Option {
	return slices.DeleteFunc(slices.Clone(q.Options), func(o Option) bool { return !o.Right })
}

// shuffle returns the options in an order that depends only on their keys and
// the salt, so it says nothing of the author's order.
func (q *Question) shuffle(salt int) []Option {
	rank := func(o Option) string { return keyOf(q.ID + strconv.Itoa(salt) + o.Key) }
	options := slices.Clone(q.Options)
	slices.SortFunc(options, func(a, b Option) int { return cmp.Compare(rank(a), rank(b)) })
	return options
}

// Typed returns the text, or the text of each gap, that an option of a typed question stands for.
func (o Option) Typed() []string { return o.values }

func keysOf(options []Option) []string {
	keys := make([]string, len(options))
	for i, o := range options {
		keys[i] = o.Key
	}
	return keys
}

func textsOf(options []Option) []string {
	texts := make([]string, len(options))
	for i, o := range options {
		texts[i] = o.Text
	}
	return texts
}

func find(options []Option, key string) (Option, bool) {
	i := slices.IndexFunc(options, func(o Option) bool { return o.Key == key })
	if i < 0 {
		return Option{}, false
	}
	return options[i], true
}
