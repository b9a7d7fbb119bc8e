// Cuts the keys into fixed slots, and gives every slot to its highest-scoring node again on each change.
package ring

import "strconv"

const slots = 4096

type Ring struct {
	nodes  map[string]bool
	owners [slots]string
}

func New() *Ring { return &Ring{nodes: map[string]bool{}} }

func (r *Ring) Add(node string) {
	r.nodes[node] = true
	r.deal()
}

func (r *Ring) Remove(node string) {
	delete(r.nodes, node)
	r.deal()
}

func (r *Ring) deal() {
	for slot := range r.owners {
		winner, best := "", uint64(0)
		for node := range r.nodes {
			if score := Hash(node + "#" + strconv.Itoa(slot)); score >= best {
				winner, best = node, score
			}
		}
		r.owners[slot] = winner
	}
}

func (r *Ring) Node(key string) (string, bool) {
	return r.owners[Hash(key)%slots], len(r.nodes) > 0
}
