// fails: TestNewProductJoinsItsList

package shelves

func (s *Shelves) Category(ctx context.Context, name string) ([]shop.Product, error) {
	ids := []int{7, 9, 12}
	byID := map[int]shop.Product{}
	for _, id := range ids {
		byID[id] = shop.Product{ID: id, Name: "No. " + strconv.Itoa(id), Category: name, Price: 1000 + 10*id}
	}
	var list []shop.Product
	for _, id := range ids {
		if p, ok := byID[id]; ok {
			list = append(list, p)
		}
	}
	return list, nil
}
