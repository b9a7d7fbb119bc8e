// fails: TestDeletedProductIsLeftOut

package shelves

func (s *Shelves) Category(ctx context.Context, name string) ([]shop.Product, error) {
	ids, err := s.ids(ctx, name)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	byID, err := s.products(ctx, ids)
	if err != nil {
		return nil, err
	}
	var list []shop.Product
	for _, id := range ids {
		list = append(list, byID[id])
	}
	return list, nil
}
