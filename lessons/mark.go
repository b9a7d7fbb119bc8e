package lessons

import (
	"slices"
	"strconv"
	"strings"

	"stalemate/exercises/message"
	"stalemate/exercises/plaintext"
)

// MaxAnswerBytes limits what a learner types into one question.
const MaxAnswerBytes = 8 << 10

// Verdict is the outcome of one try at a question.
type Verdict string

// The verdicts. Written and Partly are for Explain: the text is in and awaits
// the learner's own score; the learner ticked only some of the rubric.
const (
	Right   Verdict = "right"
	Wrong   Verdict = "wrong"
	GaveUp  Verdict = "gave_up"
	Written Verdict = "written"
	Partly  Verdict = "partly"
)

// Settles reports whether a question needs no more tries.
func (v Verdict) Settles() bool { return v == Right || v == GaveUp || v == Partly }

// These say why a response is not an answer at all. They cost no try.
var (
	ErrNothingChosen  = message.New("Choose an answer first.")
	ErrOnlyOne        = message.New("Choose only one answer.")
	ErrNothingTyped   = message.New("Fill in your answer first.")
	ErrTooLong        = message.New("The answer is longer than the limit of 8 KiB.")
	ErrNotANumber     = message.New("That is not a number. Write digits, such as 30 or 12.90.")
	ErrAmbiguousComma = message.New("The comma could mark thousands or a fraction. Leave it out, as in 1000, or use a dot, as in 1.5.")
	ErrPlaceEach      = message.New("Give each step a different place.")
	ErrSortEach       = message.New("Put every item in a group first.")
	ErrChanged        = message.New("This question was edited after you opened the page. Here is the new version.")
)

// Response is what a learner sent.
type Response struct {
	Chosen []string          // options' keys
	Places map[string]string // an option's key to its position, from 1, or its bucket's key
	Texts  []string
	GiveUp bool
}

// Answer is a marked response. It keeps its meaning when the question is edited.
type Answer struct {
	Verdict Verdict
	// Keys are the chosen options; the steps in the given order; or "item:bucket" pairs.
	Keys []string
	// Text is what was typed, a gap to a line, or the chosen options in words.
	Text string
}

// Mark judges a response. previous is the learner's last answer, if any.
func (q *Question) Mark(r Response, previous Answer) (Answer, error) {
	switch {
	case r.GiveUp:
		return Answer{Verdict: GaveUp}, nil
	case len(strings.Join(r.Texts, "")) > MaxAnswerBytes:
		return Answer{}, ErrTooLong
	case q.Kind.Typed():
		return q.markTyped(r.Texts)
	case q.Kind == Order:
		return q.markOrder(r.Places)
	case q.Kind == Sort:
		return q.markSort(r.Places)
	case q.Kind == Explain && previous.Verdict != Written:
		text := strings.TrimSpace(plaintext.Clean(strings.Join(r.Texts, "\n")))
		if text == "" {
			return Answer{}, ErrNothingTyped
		}
		return Answer{Verdict: Written, Text: text}, nil
	}
	return q.markChosen(r.Chosen, previous)
}

func verdictOf(right bool) Verdict {
	if right {
		return Right
	}
	return Wrong
}

func (q *Question) markChosen(keys []string, previous Answer) (Answer, error) {
	chosen := slices.DeleteFunc(slices.Clone(q.Options), func(o Option) bool { return !slices.Contains(keys, o.Key) })
	answer := answerOf(chosen, "\n", slices.Equal(keysOf(chosen), q.rightKeys()))
	switch {
	case len(chosen) != len(keys):
		return Answer{}, ErrChanged
	case q.Kind == Explain:
		answer.Text = previous.Text
		if answer.Verdict == Wrong {
			answer.Verdict = Partly
		}
	case len(chosen) == 0:
		return Answer{}, ErrNothingChosen
	case len(chosen) > 1 && !q.Several():
		return Answer{}, ErrOnlyOne
	case q.Kind == Bugline:
		answer.Verdict = verdictOf(chosen[0].Right)
	}
	return answer, nil
}

func answerOf(options []Option, separator string, right bool) Answer {
	texts := make([]string, len(options))
	for i, o := range options {
		texts[i] = o.Text
	}
	return Answer{Verdict: verdictOf(right), Keys: keysOf(options), Text: strings.Join(texts, separator)}
}

func (q *Question) markTyped(texts []string) (Answer, error) {
	if len(texts) != max(q.Gaps, 1) || slices.ContainsFunc(texts, func(t string) bool { return strings.TrimSpace(t) == "" }) {
		return Answer{}, ErrNothingTyped
	}
	if q.Kind == Number {
		if _, err := parseNumber(texts[0]); err != nil {
			return Answer{}, err
		}
	}
	option, foreseen := q.match(texts)
	answer := Answer{Verdict: verdictOf(option.Right), Text: strings.TrimSpace(plaintext.Clean(strings.Join(texts, "\n")))}
	if foreseen {
		answer.Keys = []string{option.Key}
	}
	return answer, nil
}

func (q *Question) markOrder(places map[string]string) (Answer, error) {
	steps := make([]Option, len(q.Options))
	for _, step := range q.Options {
		text, sent := places[step.Key]
		place, err := strconv.Atoi(text)
		if !sent {
			return Answer{}, ErrChanged
		} else if err != nil || place < 1 || place > len(steps) || steps[place-1].Key != "" {
			return Answer{}, ErrPlaceEach
		}
		steps[place-1] = step
	}
	return answerOf(steps, "\n", slices.Equal(keysOf(steps), keysOf(q.Options))), nil
}

func (q *Question) markSort(places map[string]string) (Answer, error) {
	var pairs []Option
	right := true
	for _, item := range q.Options {
		bucket, ok := find(q.Buckets, places[item.Key])
		if !ok {
			return Answer{}, ErrSortEach
		}
		right = right && bucket.Key == q.Buckets[item.bucket].Key
		pairs = append(pairs, Option{Key: item.Key + ":" + bucket.Key, Text: item.Text + " → " + bucket.Text})
	}
	return answerOf(pairs, "\n", right), nil
}

// Response rebuilds what the learner sent, so that the form can show it again.
func (q *Question) Response(a Answer) Response {
	r := Response{Chosen: a.Keys, Places: map[string]string{}, Texts: []string{a.Text}}
	if q.Kind == Blank {
		r.Texts = strings.Split(a.Text, "\n")
	}
	for i, key := range a.Keys {
		if item, bucket, sorted := strings.Cut(key, ":"); sorted {
			r.Places[item] = bucket
		} else {
			r.Places[key] = strconv.Itoa(i + 1)
		}
	}
	return r
}

// Remarks returns the options whose feedback an answer has earned: those chosen
// or typed, the first misplaced step, the misplaced items, or the rubric's missed points.
func (q *Question) Remarks(a Answer) (options []Option) {
	if a.Verdict == GaveUp || a.Verdict == Written {
		return nil
	}
	for i, o := range q.Options {
		earned := slices.Contains(a.Keys, o.Key)
		switch q.Kind {
		case Order:
			if i < len(a.Keys) && a.Keys[i] != o.Key {
				if misplaced, ok := find(q.Options, a.Keys[i]); ok {
					return []Option{misplaced}
				}
			}
			earned = false
		case Sort:
			earned = !slices.Contains(a.Keys, o.Key+":"+q.Buckets[o.bucket].Key)
		case Explain:
			earned = !earned && o.Feedback != ""
		}
		if earned {
			options = append(options, o)
		}
	}
	// In the author's order, the remarks would hint at the key.
	slices.SortFunc(options, func(a, b Option) int { return strings.Compare(a.Key, b.Key) })
	return options
}
