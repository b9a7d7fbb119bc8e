package remote

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"stalemate/grader"
)

type worker struct {
	conn   *nats.Conn
	js     jetstream.JetStream
	grader *grader.Grader
	log    *slog.Logger
}

// Work grades jobs from the queue until ctx ends, and then finishes those that it has.
func Work(ctx context.Context, broker Broker, g *grader.Grader, log *slog.Logger) (err error) {
	w := worker{grader: g, log: log}
	if w.conn, w.js, err = broker.connect(log, func() {}); err != nil {
		return err
	}
	defer w.conn.Close()
	if _, err := ensureQueue(ctx, w.js); err != nil {
		return err
	}
	if err := g.Warm(ctx); err != nil {
		return err
	}
	log.Info("the worker is ready", "slots", g.Slots(), "sandbox", g.Sandbox())
	var slots sync.WaitGroup
	defer slots.Wait()
	for range g.Slots() {
		slots.Go(func() { w.takeJobs(ctx) })
	}
	me := presence{ID: rand.Text(), Version: version(), Slots: g.Slots()}
	for ; ctx.Err() == nil; pause(ctx, heartbeat) {
		w.announce(me)
	}
	me.Slots = 0
	w.announce(me)
	return nil
}

func (w worker) announce(p presence) {
	if w.conn.IsConnected() {
		encoded, _ := json.Marshal(p)                // strings and numbers always encode
		_ = w.conn.Publish(presenceSubject, encoded) // the next one follows in a second
	}
}

// takeJobs fetches one job at a time, so that none waits here while another worker is free.
func (w worker) takeJobs(ctx context.Context) {
	var queue jetstream.Consumer
	for ctx.Err() == nil {
		var err error
		var job jetstream.Msg
		if queue == nil {
			queue, err = ensureQueue(ctx, w.js)
		}
		if err == nil {
			job, err = queue.Next(jetstream.FetchMaxWait(2 * heartbeat))
		}
		switch {
		case err == nil:
			if err := w.grade(context.WithoutCancel(ctx), job); err != nil {
				w.log.Warn("a report was not delivered, so its job will be graded again", "error", err)
			}
		case errors.Is(err, nats.ErrTimeout):
		default:
			queue = nil
			pause(ctx, heartbeat)
		}
	}
}

func (w worker) grade(ctx context.Context, m jetstream.Msg) error {
	ctx, done := context.WithCancel(ctx)
	defer done()
	go func() {
		for pause(ctx, heartbeat); ctx.Err() == nil; pause(ctx, heartbeat) {
			_ = m.InProgress() // at worst, another worker grades it too
		}
	}()
	var job grader.Job
	var o outcome
	started := time.Now()
	reportTo := m.Headers().Get(reportHeader)
	err := json.Unmarshal(m.Data(), &job)
	if err != nil || !strings.HasPrefix(reportTo, reportsPrefix) {
		return errors.Join(err, m.Term())
	}
	w.log.Debug("grading", "exercise", job.Exercise)
	o.Report, err = w.grader.Grade(ctx, job)
	if err != nil {
		o.Error = err.Error()
	}
	w.log.Info("graded", "exercise", job.Exercise, "status", o.Report.Status, "error", o.Error, "took", time.Since(started).Round(time.Millisecond))
	encoded, err := json.Marshal(o)
	if err == nil {
		err = w.conn.Publish(reportTo, encoded)
	}
	if err != nil {
		return err
	}
	return m.DoubleAck(ctx)
}
