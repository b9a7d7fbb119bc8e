package main

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
)

// catchHangUps keeps SIGHUP from ending the process. One that comes during a reload, or while
// the server starts, waits in the channel. Windows never sends it.
func catchHangUps() <-chan os.Signal {
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	return hangUps
}

// reloadOnHangUp answers each signal until ctx ends.
func (cmd *serveCommand) reloadOnHangUp(ctx context.Context, hangUps <-chan os.Signal, reload func(context.Context), log *slog.Logger) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-hangUps:
			if cmd.Content == "" {
				log.Info("there is nothing to reload: the built-in course never changes")
				continue
			}
			reload(ctx)
		}
	}
}
