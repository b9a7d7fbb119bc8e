// fails: TestRequestsStayRightAndHaveNoDataRace

package products

func (s *Products) ticket(id int) int {
	if s.tickets[id] == 0 {
		s.issued++
		s.tickets[id] = s.issued
	}
	return s.tickets[id]
}
