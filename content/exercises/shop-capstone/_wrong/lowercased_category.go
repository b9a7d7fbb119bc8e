// fails: TestSimilarNamesAreKeptApart

package store

func categoryKey(name string) string { return "shop:v1:category:" + strings.ToLower(name) }
