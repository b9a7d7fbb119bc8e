// fails: TestSimilarNamesHaveDifferentCarts

package cart

import "strings"

func key(r Request, locale string) string {
	return fmt.Sprintf("cart:%q:%q:%s", r.Tenant, strings.ToLower(r.Customer), locale)
}
