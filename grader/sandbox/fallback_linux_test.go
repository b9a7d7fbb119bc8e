package sandbox

import (
	"context"
	"log/slog"
	"strings"
	"testing"
)

func TestFallingBackToWasmIsLoggedWithTheCause(t *testing.T) {
	// No probe can start in a context that has ended.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var log strings.Builder
	chosen, err := New(ctx, "auto", slog.New(slog.NewTextHandler(&log, nil)))
	if err != nil || chosen.Name() != "wasm" || !strings.Contains(log.String(), context.Canceled.Error()) {
		t.Errorf("got %v, %v, and the log %q", chosen, err, log.String())
	}
}
