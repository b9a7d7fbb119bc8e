// fails: TestValuesAreReadAsTheHandlerReadsThem

package listkey

func ListKey(query url.Values) string {
	meaning := url.Values{
		"category": {query.Get("category")},
		"q":        {strings.ToLower(strings.Trim(query.Get("q"), " \t\r\n"))},
		"sort":     {order(query.Get("sort"))},
		"page":     {strconv.Itoa(page(query.Get("page")))},
		"roast":    set(query["roast"]),
	}
	id := meaning.Encode()
	if len(Prefix)+len(id) > MaxBytes {
		sum := sha256.Sum256([]byte(id))
		id = hex.EncodeToString(sum[:])
	}
	return Prefix + id
}
