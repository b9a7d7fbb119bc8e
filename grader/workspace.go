package grader

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

// workspace is one process's scratch folder. A lock beside it, which the system
// releases when the process dies, tells the next process what it may sweep.
type workspace struct {
	dir string

	mu   sync.Mutex
	lock *flock.Flock
}

func openWorkspace(root string) (*workspace, error) {
	w := workspaceAt(root, rand.Text())
	return w, w.claim()
}

// claim sweeps away what dead processes have left, and takes the lock.
func (w *workspace) claim() error {
	root := filepath.Dir(w.dir)
	if err := os.MkdirAll(root, 0o700); err != nil {
		return err
	}
	// Held while sweeping, so that a lock which is just being taken is not swept.
	sweeping := flock.New(filepath.Join(root, "sweep"))
	if err := sweeping.Lock(); err != nil {
		return err
	}
	defer sweeping.Close()
	entries, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name, isLock := strings.CutSuffix(entry.Name(), ".lock"); isLock {
			left := workspaceAt(root, name)
			if free, _ := left.lock.TryLock(); free {
				_ = left.close() // the next start tries again
			}
		}
	}
	return w.lock.Lock()
}

func workspaceAt(root, name string) *workspace {
	dir := filepath.Join(root, name)
	return &workspace{dir: dir, lock: flock.New(dir + ".lock")}
}

func (w *workspace) newDir() (string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// A cleaner may have taken the lock's file, and without one this folder would never be swept.
	if _, err := os.Stat(w.lock.Path()); err != nil {
		if err := errors.Join(w.lock.Close(), w.claim()); err != nil {
			return "", err
		}
	}
	if err := os.MkdirAll(w.dir, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(w.dir, "")
}

func (w *workspace) close() error {
	if err := errors.Join(os.RemoveAll(w.dir), w.lock.Close()); err != nil {
		return err
	}
	return os.RemoveAll(w.lock.Path())
}
