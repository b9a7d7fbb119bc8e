package remote

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"stalemate/grader"
)

// patience is how long a job may go without a report before it is sent again.
const patience = 90 * time.Second

// Client has jobs graded by whichever workers are up.
type Client struct {
	conn *nats.Conn
	js   jetstream.JetStream
	log  *slog.Logger

	mu          sync.Mutex
	workers     map[string]sighting
	reconnected chan struct{} // closed and replaced at each reconnection
}

type sighting struct {
	presence
	at time.Time
}

// Dial connects, and makes the work queue.
func Dial(ctx context.Context, broker Broker, log *slog.Logger) (*Client, error) {
	c := &Client{log: log, workers: map[string]sighting{}, reconnected: make(chan struct{})}
	var err error
	c.conn, c.js, err = broker.connect(log, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		close(c.reconnected)
		c.reconnected = make(chan struct{})
	})
	if err != nil {
		return nil, err
	}
	_, err = c.conn.Subscribe(presenceSubject, c.see)
	if err == nil {
		_, err = ensureQueue(ctx, c.js)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close disconnects.
func (c *Client) Close() { c.conn.Close() }

func (c *Client) see(m *nats.Msg) {
	var p presence
	if json.Unmarshal(m.Data, &p) != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.workers[p.ID]; !known && p.Version != version() {
		c.log.Warn("a worker has another version of Stalemate, and gets no jobs", "worker", p.ID)
	}
	c.workers[p.ID] = sighting{p, time.Now()}
}

// Slots is how many jobs the workers that are up can grade at once.
func (c *Client) Slots() (slots int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.workers, func(_ string, s sighting) bool { return time.Since(s.at) > silence })
	for _, s := range c.workers {
		if s.Version == version() {
			slots += s.Slots
		}
	}
	return slots
}

// Grade returns the first report on the job that any worker sends.
func (c *Client) Grade(ctx context.Context, job grader.Job) (grader.Report, error) {
	reports := make(chan *nats.Msg, maxDelivers)
	subject := reportsPrefix + rand.Text()
	subscription, err := c.conn.ChanSubscribe(subject, reports)
	if err != nil {
		return grader.Report{}, err
	}
	defer func() { _ = subscription.Unsubscribe() }() // fails only on a closed connection
	for {
		c.mu.Lock()
		reconnected := c.reconnected
		c.mu.Unlock()
		if err := c.publish(ctx, job, subject); err != nil {
			return grader.Report{}, fmt.Errorf("NATS did not take the job: %w", err)
		}
		select {
		case m := <-reports:
			var o outcome
			if err := json.Unmarshal(m.Data, &o); err != nil || o.Error == "" {
				return o.Report, err
			}
			return o.Report, errors.New("the worker failed: " + o.Error)
		case <-reconnected: // the report may have been sent while we were away
		case <-time.After(patience):
		case <-ctx.Done():
			return grader.Report{}, ctx.Err()
		}
	}
}

func (c *Client) publish(ctx context.Context, job grader.Job, reportTo string) error {
	ctx, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	_, err := c.js.PublishMsg(ctx, &nats.Msg{Subject: jobsPrefix + version(), Data: job.Encode(), Header: nats.Header{reportHeader: {reportTo}}})
	if errors.Is(err, jetstream.ErrNoStreamResponse) {
		_, remade := ensureQueue(ctx, c.js)
		return errors.Join(err, remade)
	}
	return err
}
