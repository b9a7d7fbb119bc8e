package lessons

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// sortRules: the learner puts each item in one of the buckets.
type sortRules struct{}

// pairOf is an item in a bucket, as an answer stores it.
func pairOf(item, bucket Option) Option {
	return Option{Key: item.Key + ":" + bucket.Key, Text: item.Text + " → " + bucket.Text}
}

func (sortRules) syntax() questionSyntax {
	return questionSyntax{listAdvice: `list two or more buckets, each with its items in an indented list below it`}
}

func (sortRules) isItsList(list *ast.List) bool {
	return slices.ContainsFunc(children(list), func(item ast.Node) bool { return sublist(item) != nil })
}

func sublist(item ast.Node) *ast.List {
	list, _ := item.LastChild().(*ast.List)
	return list
}

func (sortRules) readList(d *document, list ast.Node, q *Question) {
	for _, bucket := range children(list) {
		items := sublist(bucket)
		if items != nil {
			for _, item := range children(items) {
				o := d.option(item)
				o.bucket = len(q.Buckets)
				q.Options = append(q.Options, o)
			}
			d.detach(items)
		}
		q.Buckets = append(q.Buckets, d.option(bucket))
	}
}

func (sortRules) hasKey(q *Question) bool { return len(q.Buckets) > 1 }

func (sortRules) validate(*pageReader, *Question) {}

func (sortRules) sameMeaning(a, b Option) bool { return a.bucket == b.bucket }

func (sortRules) prepare(*Question) {}

func (sortRules) mark(q *Question, r Response, _ Answer) (Answer, error) {
	var pairs []Option
	right := true
	for _, item := range q.Options {
		bucket, found := find(q.Buckets, r.Places[item.Key])
		if !found {
			return Answer{}, ErrSortEach
		}
		right = right && bucket.Key == q.Buckets[item.bucket].Key
		pairs = append(pairs, pairOf(item, bucket))
	}
	return answerOf(pairs, right), nil
}

func (sortRules) rightResponse(q *Question) Response {
	places := map[string]string{}
	for _, item := range q.Options {
		places[item.Key] = q.Buckets[item.bucket].Key
	}
	return Response{Places: places}
}

func (sortRules) response(a Answer) Response {
	places := map[string]string{}
	for _, pair := range a.Keys {
		item, bucket, _ := strings.Cut(pair, ":")
		places[item] = bucket
	}
	return Response{Places: places}
}

// remarks names every misplaced item.
func (sortRules) remarks(q *Question, a Answer) (remarks []Remark) {
	for _, item := range byKey(q.Options) {
		if !slices.Contains(a.Keys, pairOf(item, q.Buckets[item.bucket]).Key) {
			remarks = append(remarks, remarkOn(item))
		}
	}
	return remarks
}

func (sortRules) display(q *Question, _ Answer, r Response, d *Display) {
	d.Entries = entriesOf(q.shuffle(0), r)
	d.Buckets = entriesOf(q.Buckets, Response{})
}

func (sortRules) gist(_ *Question, a Answer) string { return setOf(a.Keys) }

// wording lists only the misplaced items.
func (sortRules) wording(q *Question, a Answer) string {
	var misplaced []string
	for _, pair := range a.Keys {
		itemKey, bucketKey, _ := strings.Cut(pair, ":")
		item, hasItem := find(q.Options, itemKey)
		bucket, hasBucket := find(q.Buckets, bucketKey)
		if !hasItem || !hasBucket {
			return ""
		}
		if bucket.Key != q.Buckets[item.bucket].Key {
			misplaced = append(misplaced, pairOf(item, bucket).Text)
		}
	}
	return strings.Join(misplaced, "\n")
}
