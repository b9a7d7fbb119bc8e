package counter

import "context"

// Database keeps the view counts, and the id of every batch that it has ever added.
type Database interface {
	// AddBatch adds views[p] to the count of each product p, and records id, in one transaction.
	// If id is already recorded, it changes nothing and returns nil, whatever views holds.
	// After an error of any kind, the batch may or may not have been added.
	AddBatch(ctx context.Context, id string, views map[int]int) error
}
