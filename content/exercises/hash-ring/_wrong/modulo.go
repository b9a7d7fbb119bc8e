// fails: TestLosingANodeMovesOnlyItsKeys

package ring

type Ring struct {
	nodes []string
}

func (r *Ring) Add(node string) {
	r.Remove(node)
	r.nodes = append(r.nodes, node)
	slices.Sort(r.nodes)
}

func (r *Ring) Remove(node string) {
	r.nodes = slices.DeleteFunc(r.nodes, func(n string) bool { return n == node })
}

func (r *Ring) Node(key string) (string, bool) {
	if len(r.nodes) == 0 {
		return "", false
	}
	// When the number of nodes changes, so does this answer for most keys.
	return r.nodes[Hash(key)%uint64(len(r.nodes))], true
}
