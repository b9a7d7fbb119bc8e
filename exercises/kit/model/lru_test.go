package model_test

import (
	"container/list"
	"fmt"
	"slices"

	"stalemate/exercises/kit/model"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

const slots = 2

type bug string

const (
	none          bug = "none"
	getIsNoUse    bug = "a get is no use"
	keepsOldValue bug = "a second put keeps the old value"
	neverEvicts   bug = "it never evicts"
	halfDeletes   bug = "a delete leaves the map's entry"
	trustsTheKey  bug = "a delete does not look first"
)

type entry struct {
	key   string
	value int
}

// lru is a learner's cache, with at most one bug.
type lru struct {
	bug      bug
	byUse    list.List
	elements map[string]*list.Element
}

func (c *lru) get(key string) int {
	e := c.elements[key]
	if e == nil {
		return 0
	}
	if c.bug != getIsNoUse {
		c.byUse.MoveToFront(e)
	}
	return e.Value.(entry).value
}

func (c *lru) put(key string, value int) {
	if c.elements[key] != nil {
		if c.bug == keepsOldValue {
			value = c.get(key)
		}
		c.delete(key)
	}
	c.elements[key] = c.byUse.PushFront(entry{key, value})
	if c.byUse.Len() > slots && c.bug != neverEvicts {
		delete(c.elements, c.byUse.Remove(c.byUse.Back()).(entry).key)
	}
}

func (c *lru) delete(key string) {
	if c.elements[key] != nil || c.bug == trustsTheKey {
		c.byUse.Remove(c.elements[key])
	}
	if c.bug != halfDeletes {
		delete(c.elements, key)
	}
}

// caches is the learner's cache and its model, a slice with the latest entry first.
type caches struct {
	theirs *lru
	plain  []entry
}

func (c *caches) remove(key string) int {
	i := slices.IndexFunc(c.plain, func(e entry) bool { return e.key == key })
	if i < 0 {
		return 0
	}
	value := c.plain[i].value
	c.plain = slices.Delete(c.plain, i, i+1)
	return value
}

func (c *caches) add(key string, value int) {
	c.plain = slices.Insert(c.plain[:min(len(c.plain), slots-1)], 0, entry{key, value})
}

func lruSequences(b bug) model.Sequences[*caches] {
	return model.Sequences[*caches]{
		Start: func(*sim.World) *caches {
			return &caches{theirs: &lru{bug: b, elements: map[string]*list.Element{}}}
		},
		Draw: drawCall,
	}
}

func drawCall(r shop.Random) model.Step[*caches] {
	key := string(rune('a' + r.IntN(slots+1)))
	value := 1 + r.IntN(99)
	switch r.IntN(5) {
	case 0:
		return model.Step[*caches]{Text: "Delete " + key, Do: func(c *caches) error {
			c.theirs.delete(key)
			c.remove(key)
			return nil
		}}
	case 1, 2:
		return model.Step[*caches]{Text: fmt.Sprint("Put ", key, " ", value), Do: func(c *caches) error {
			c.theirs.put(key, value)
			c.remove(key)
			c.add(key, value)
			return nil
		}}
	}
	return model.Step[*caches]{Text: "Get " + key, Do: func(c *caches) error {
		got := c.theirs.get(key)
		want := c.remove(key)
		if want != 0 {
			c.add(key, want)
		}
		if got != want {
			return fmt.Errorf("got %d for %s, not %d", got, key, want)
		}
		return nil
	}}
}
