package storage

import (
	"context"
	"strings"

	"golang.org/x/net/idna"
)

// UserByEmail finds a user by normalised address.
func (db *DB) UserByEmail(ctx context.Context, email string) (User, error) {
	return userByEmail(ctx, db, email)
}

// userByEmail takes any spelling of an international domain. Earlier releases stored it as it was typed,
// and it stays so, because exports are matched by address. They could also make an account for each spelling:
// then the one in use wins, and after that the one in punycode, which is what the sign-in form used to reach.
func userByEmail(ctx context.Context, q querier, email string) (User, error) {
	name, _, _ := strings.Cut(email, "@")
	// "A" follows "@", so this is the range of the index that starts with the name.
	namesakes, err := all(ctx, q, (*User).columns, `SELECT `+userColumns+` FROM users u WHERE email >= ?1 || '@' AND email < ?1 || 'A'
		ORDER BY deactivated_at > 0, joined_at = 0, instr(email, 'xn--') = 0, id`, name)
	if err != nil {
		return User{}, err
	}
	for _, u := range namesakes {
		if SameMailbox(u.Email, email) {
			return u, nil
		}
	}
	return User{}, ErrNotFound
}

// SameMailbox reports whether two addresses differ at most in how their domain is spelled.
func SameMailbox(a, b string) bool { return inPunycode(a) == inPunycode(b) }

func inPunycode(email string) string {
	name, domain, _ := strings.Cut(email, "@")
	ascii, err := idna.Lookup.ToASCII(domain)
	if err != nil {
		return email // such a domain has no other spelling
	}
	return name + "@" + ascii
}

// storedSpelling returns the address as its account has it, or unchanged if it has no account.
func storedSpelling(ctx context.Context, q querier, email string) (string, error) {
	user, err := orZero(userByEmail(ctx, q, email))
	if user.ID == 0 {
		return email, err
	}
	return user.Email, nil
}
