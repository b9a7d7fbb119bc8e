// Package attempts grades what learners submit. The ungraded rows in the
// database are the queue, so an attempt survives a restart or a closed tab.
package attempts

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"stalemate/grader"
	"stalemate/lessons"
	"stalemate/storage"
)

// MaxWaiting is how many attempts at one exercise a learner may have in the queue.
const MaxWaiting = 3

const (
	// lookAhead is how much of the queue is put in order at a time.
	lookAhead    = 1000
	pollInterval = time.Second
	firstRetry   = time.Second
	longestRetry = time.Minute
)

// Grader grades jobs, here or on other machines.
type Grader interface {
	// Warm returns when jobs can be graded.
	Warm(ctx context.Context) error
	Grade(ctx context.Context, job grader.Job) (grader.Report, error)
	// Slots is how many jobs can be graded at once. It is 0 while no worker is up.
	Slots() int
}

// Config is what a Queue needs.
type Config struct {
	DB     *storage.DB
	Course func() *lessons.Course
	Grader Grader
	Log    *slog.Logger
	// Graded, if set, is called after each report is stored.
	Graded func(attempt storage.Attempt, took time.Duration)
}

// Queue feeds waiting attempts to a grader, one for each learner at a time.
type Queue struct {
	Config
	wake chan struct{}

	mu       sync.Mutex
	warm     bool
	faulty   bool                   // the warm-up failed, and is being retried
	running  map[int64]int64        // a learner's running attempt
	served   map[int64]storage.Time // when a learner's last attempt ended
	failures map[int64]failure      // by attempt
	line     []storage.Attempt      // waiting, in order
	changed  chan struct{}          // closed and replaced when any of this changes
}

type failure struct {
	count   int
	retryAt time.Time
}

// NewQueue returns a queue that grades nothing until Run is called.
func NewQueue(config Config) *Queue {
	return &Queue{
		Config: config, wake: make(chan struct{}, 1), changed: make(chan struct{}),
		running: map[int64]int64{}, served: map[int64]storage.Time{}, failures: map[int64]failure{},
	}
}

// Submit stores an attempt and returns its id.
func (q *Queue) Submit(ctx context.Context, user int64, exercise *lessons.Exercise, source string) (int64, error) {
	defer q.Wake()
	return q.DB.AddAttempt(ctx, user, exercise.ID, source, MaxWaiting)
}

// Wake says that attempts were added.
func (q *Queue) Wake() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// Run warms the grader, then grades until ctx ends. What is unfinished then stays in the queue.
func (q *Queue) Run(ctx context.Context) {
	var workers sync.WaitGroup
	defer workers.Wait()
	workers.Go(func() { q.warmUp(ctx) })
	for ctx.Err() == nil {
		if err := q.dispatch(ctx, &workers); err != nil && ctx.Err() == nil {
			q.Log.Error("the grading queue cannot be read", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-q.wake:
		case <-time.After(pollInterval):
		}
	}
}

func (q *Queue) warmUp(ctx context.Context) {
	for tries := 0; ; tries++ {
		err := q.Grader.Warm(ctx)
		if ctx.Err() != nil {
			return
		}
		q.update(func() { q.warm, q.faulty = err == nil, err != nil })
		if err == nil {
			q.Log.Info("the grader is ready")
			return
		}
		q.Log.Error("the grader could not warm up, and will try again", "error", err)
		select {
		case <-ctx.Done():
		case <-time.After(backOff(tries)):
		}
	}
}

func backOff(failures int) time.Duration { return min(firstRetry<<min(failures, 10), longestRetry) }

func (q *Queue) update(change func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	change()
	q.announce()
	q.Wake()
}

// announce needs q.mu.
func (q *Queue) announce() {
	close(q.changed)
	q.changed = make(chan struct{})
}

func (q *Queue) dispatch(ctx context.Context, workers *sync.WaitGroup) error {
	// Attempts at an exercise that has left the course wait for it to come back.
	course := q.Course()
	var exercises storage.List
	for _, e := range course.Exercises {
		exercises = append(exercises, e.ID)
	}
	// Reading under the lock means that an attempt which has just ended is either still running or no longer waiting.
	q.mu.Lock()
	defer q.mu.Unlock()
	waiting, err := q.DB.WaitingAttempts(ctx, exercises, lookAhead)
	if err != nil {
		return err
	}
	q.line = nil
	for _, a := range q.inFairOrder(waiting) {
		_, busy := q.running[a.UserID]
		if !q.warm || busy || len(q.running) >= q.Grader.Slots() || time.Now().Before(q.failures[a.ID].retryAt) {
			q.line = append(q.line, a)
			continue
		}
		q.running[a.UserID] = a.ID
		workers.Go(func() { q.work(ctx, a, course.Exercise(a.Exercise)) })
	}
	q.announce()
	return nil
}

func (q *Queue) work(ctx context.Context, a storage.Attempt, exercise *lessons.Exercise) {
	err := q.grade(ctx, a, exercise)
	if err != nil && ctx.Err() == nil {
		q.Log.Error("an attempt could not be graded, and will be tried again", "attempt", a.ID, "exercise", a.Exercise, "error", err)
	}
	q.update(func() {
		delete(q.running, a.UserID)
		q.served[a.UserID] = storage.At(q.DB.Now())
		if err != nil {
			count := q.failures[a.ID].count
			q.failures[a.ID] = failure{count + 1, time.Now().Add(backOff(count))}
		} else {
			delete(q.failures, a.ID)
		}
	})
}

func (q *Queue) grade(ctx context.Context, a storage.Attempt, exercise *lessons.Exercise) error {
	started := time.Now()
	a, err := q.DB.Attempt(ctx, storage.Everyone(), a.UserID, a.ID)
	if errors.Is(err, storage.ErrNotFound) {
		return nil // the account was deleted
	} else if err != nil {
		return fmt.Errorf("read the attempt: %w", err)
	}
	report, err := q.Grader.Grade(ctx, grader.NewJob(exercise.Exercise, a.Source))
	if err != nil {
		return fmt.Errorf("run the checks: %w", err)
	}
	encoded, err := json.Marshal(report)
	if err != nil {
		return fmt.Errorf("encode the report: %w", err)
	}
	grading := storage.Grading{Status: string(report.Status), ExerciseHash: exercise.Hash, Report: string(encoded)}
	for _, test := range report.Tests {
		if test.Status == grader.Failed {
			grading.FailedChecks = append(grading.FailedChecks, test.Name)
		}
	}
	if err := q.DB.FinishAttempt(ctx, a.ID, grading); err != nil {
		return fmt.Errorf("store the report: %w", err)
	}
	a.Status = grading.Status
	if q.Graded != nil {
		q.Graded(a, time.Since(started))
	}
	return nil
}
