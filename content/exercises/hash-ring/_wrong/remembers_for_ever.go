// fails: TestLosingANodeMovesOnlyItsKeys

package ring

type Ring struct {
	points []point // sorted
	known  map[string]string
}

func New() *Ring { return &Ring{known: map[string]string{}} }

func (r *Ring) Node(key string) (string, bool) {
	if len(r.points) == 0 {
		return "", false
	}
	i, _ := slices.BinarySearchFunc(r.points, Hash(key), func(p point, at uint64) int {
		return cmp.Compare(p.at, at)
	})
	if r.known[key] == "" {
		r.known[key] = r.points[i%len(r.points)].node
	}
	return r.known[key], true
}
