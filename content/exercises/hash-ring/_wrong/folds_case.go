// fails: TestSimilarNamesAreDifferentNodes

package ring

import "strings"

func (r *Ring) Remove(node string) {
	r.points = slices.DeleteFunc(r.points, func(p point) bool { return strings.EqualFold(p.node, node) })
}
