package lessons

// Key returns the question with its answer filled in, and the options that there is more to say about:
// those with feedback, and every accepted text where there are several. It is for staff alone.
func (q *Question) Key() (Display, []Option) {
	var noted []Option
	severalRight := len(q.rightOptions()) > 1
	for _, o := range q.Options {
		if o.Feedback != "" || severalRight && o.Right && len(o.values) > 0 {
			noted = append(noted, o)
		}
	}
	return q.Display(Answer{Verdict: GaveUp, Variant: q.Variant}, Response{}), noted
}
