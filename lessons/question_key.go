package lessons

// Key returns the question with its answer filled in, and the options that there is more to say about:
// those with feedback, and every accepted text where there are several. It is for staff alone.
func (q *Question) Key() (Display, []Option) {
	d := q.Display(Answer{Verdict: GaveUp, Variant: q.Variant}, Response{})
	// A text field shows only one of the accepted answers.
	listAccepted := len(d.Entries) == 0 && len(q.rightOptions()) > 1
	var noted []Option
	for _, o := range q.Options {
		if o.Feedback != "" || listAccepted && o.Right {
			noted = append(noted, o)
		}
	}
	return d, noted
}
