// fails: TestNodesShareTheKeysEvenly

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

func (r *Ring) Node(string) (string, bool) {
	if len(r.nodes) == 0 {
		return "", false
	}
	return r.nodes[0], true
}
