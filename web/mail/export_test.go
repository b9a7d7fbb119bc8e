package mail

// AddKind gives one outbox another kind of mail, of the lowest priority.
func (o *Outbox) AddKind(kind Kind) { o.kinds = append(append([]Kind{}, o.kinds...), kind) }
