package storage

import (
	"errors"
	"testing"
	"time"
)

func TestOnlyLinksThatSignInAreTradedForALogin(t *testing.T) {
	for kind, signsIn := range map[LinkKind]bool{SignInLink: true, InvitationLink: true, SetupLink: false, "unsubscribe": false} {
		t.Run(string(kind), func(t *testing.T) {
			ctx := t.Context()
			db, ana := openWithAna(t, t.TempDir())
			hash := []byte("token")
			later := At(db.Now().Add(time.Hour))
			// AddTokens would refuse the kind that another version might have stored.
			check(t, db.exec(ctx, `INSERT INTO tokens (hash, kind, user_id, return_to, expires_at) VALUES (?, ?, ?, '/', ?)`, hash, kind, ana.ID, later))

			err := db.SpendToken(ctx, hash, Login{Hash: []byte("login"), ExpiresAt: later})
			if signsIn && err != nil || !signsIn && !errors.Is(err, ErrNotFound) {
				t.Errorf("spending it gave %v", err)
			}
			logins, err := db.Logins(ctx, ana.ID)
			check(t, err)
			token, err := db.Token(ctx, hash)
			check(t, err)
			if (len(logins) > 0) != signsIn || (token.SpentAt != 0) != signsIn {
				t.Errorf("there are %d logins, and the token was spent at %d", len(logins), token.SpentAt)
			}
		})
	}
}

func TestEachKindOfLinkHasItsLifetime(t *testing.T) {
	const fortnight = 14 * 24 * time.Hour
	for kind, want := range map[LinkKind]time.Duration{"sign-in": 15 * time.Minute, "invitation": fortnight, "setup": fortnight, "unsubscribe": 0} {
		if got := kind.Lifetime(); got != want {
			t.Errorf("%s lasts %v, want %v", kind, got, want)
		}
	}
}

func TestAnUnknownKindOfLinkStoresNoTokens(t *testing.T) {
	db, ana := openWithAna(t, t.TempDir())
	tokens := []Token{{Hash: []byte("a"), Kind: SignInLink, UserID: ana.ID}, {Hash: []byte("b"), Kind: "unsubscribe", UserID: ana.ID}}
	if err := db.AddTokens(t.Context(), tokens); !errors.Is(err, ErrUnknownKind) {
		t.Errorf("adding them gave %v", err)
	}
	for _, token := range tokens {
		if _, err := db.Token(t.Context(), token.Hash); !errors.Is(err, ErrNotFound) {
			t.Errorf("looking for the %s token gave %v", token.Kind, err)
		}
	}
}
