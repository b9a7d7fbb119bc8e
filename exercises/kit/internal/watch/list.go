package watch

import (
	"container/list"
	"reflect"
	"unsafe"
)

// List stands in for a list.List during one call. What a call touches depends on the
// list: moving the front element to the front writes nothing, and no move changes the length.
type List struct {
	Read, Write *Site
	Real        *list.List
}

// The first bytes of a list stand for its parts.
const (
	front = iota
	length
	back
)

func (l List) reach(site *Site, first, last uintptr) {
	if l.Real != nil {
		Reach(site, unsafe.Add(unsafe.Pointer(l.Real), first), last-first+1)
	}
}

// owner is how an element knows its list. No method tells.
var owner, hasOwner = reflect.TypeFor[list.Element]().FieldByName("list")

func (l List) holds(e *list.Element) bool {
	return hasOwner && e != nil && l.Real != nil && *(**list.List)(unsafe.Add(unsafe.Pointer(e), owner.Offset)) == l.Real
}

// Init announces and calls list.List.Init.
func (l List) Init() *list.List {
	l.reach(l.Write, front, back)
	return l.Real.Init()
}

// Len announces and calls list.List.Len.
func (l List) Len() int {
	l.reach(l.Read, length, length)
	return l.Real.Len()
}

// Front announces and calls list.List.Front.
func (l List) Front() *list.Element {
	l.reach(l.Read, front, length)
	return l.Real.Front()
}

// Back announces and calls list.List.Back.
func (l List) Back() *list.Element {
	l.reach(l.Read, length, back)
	return l.Real.Back()
}

// PushFront announces and calls list.List.PushFront.
func (l List) PushFront(value any) *list.Element {
	l.reach(l.Write, front, length)
	return l.Real.PushFront(value)
}

// PushBack announces and calls list.List.PushBack.
func (l List) PushBack(value any) *list.Element {
	l.reach(l.Write, length, back)
	return l.Real.PushBack(value)
}

// InsertBefore announces and calls list.List.InsertBefore.
func (l List) InsertBefore(value any, mark *list.Element) *list.Element {
	l.resize(mark)
	return l.Real.InsertBefore(value, mark)
}

// InsertAfter announces and calls list.List.InsertAfter.
func (l List) InsertAfter(value any, mark *list.Element) *list.Element {
	l.resize(mark)
	return l.Real.InsertAfter(value, mark)
}

// Remove announces and calls list.List.Remove.
func (l List) Remove(e *list.Element) any {
	l.resize(e)
	return l.Real.Remove(e)
}

func (l List) resize(at *list.Element) {
	if l.holds(at) {
		l.reach(l.Write, length, length)
	}
}

// MoveToFront announces and calls list.List.MoveToFront.
func (l List) MoveToFront(e *list.Element) {
	if l.holds(e) {
		l.move(front, l.Real.Front() != e)
	}
	l.Real.MoveToFront(e)
}

// MoveToBack announces and calls list.List.MoveToBack.
func (l List) MoveToBack(e *list.Element) {
	if l.holds(e) {
		l.move(back, l.Real.Back() != e)
	}
	l.Real.MoveToBack(e)
}

func (l List) move(end uintptr, changes bool) {
	site := l.Read
	if changes {
		site = l.Write
	}
	l.reach(site, end, end)
}
