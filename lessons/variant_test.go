package lessons

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// sum is a variant whose key is ten times its number.
func sum(number int) string {
	return fmt.Sprintf("::: number q variant=%d\nWhat is %[1]d tens?\n\n- [x] %[1]d0\n\nBecause of the zebra.\n:::\n\n", number)
}

func orderFor(q *Question, learner int64) (order string) {
	for _, entry := range q.For(learner).Display(Answer{}, Response{}).Entries {
		order += entry.Text
	}
	return order
}

func TestEachLearnerHasAnOrderOfTheirOwn(t *testing.T) {
	const threeChoices = "::: choice q\nWhich?\n\n- [x] a\n- [ ] b\n- [ ] c\n:::\n"
	russian := strings.NewReplacer(" a\n", " я\n", " b\n", " ю\n", " c\n", " э\n")
	inRussian := strings.NewReplacer("a", "я", "b", "ю", "c", "э")
	for block, orders := range map[string]int{threeChoices: 6, twoBuckets: 6, threeSteps: 5} {
		lesson := mustLoad(t, courseOf(block, "lessons/one/ru.md", titled+russian.Replace(block))).Lessons[0]
		q := lesson.Original().Questions[0]
		seen := map[string]int{}
		for learner := range int64(600) {
			order := orderFor(q, learner)
			seen[order]++
			if got := orderFor(lesson.In("ru").Questions[0], learner); got != inRussian.Replace(order) {
				t.Fatalf("%s: %s in English, and %s in Russian", q.Kind, order, got)
			}
		}
		if len(seen) != orders || q.Kind == Order && seen["abc"] > 0 {
			t.Errorf("%s has the orders %v", q.Kind, seen)
		}
		for order, learners := range seen {
			if learners < 70 {
				t.Errorf("%s: only %d of 600 get %s", q.Kind, learners, order)
			}
		}
	}
	first := questionOf(t, threeChoices)
	second := questionOf(t, "::: choice q\nWhich?\n\n- [ ] c\n- [ ] a\n- [x] b\n:::\n")
	for learner := range int64(50) {
		if orderFor(first, learner) != orderFor(second, learner) {
			t.Fatal("the order depends on the key, or on the author's order")
		}
	}
}

func TestAPinnedOptionKeepsItsPlaceAndItsKey(t *testing.T) {
	for pin, want := range map[string]string{"last": "...d", "first": "a...", "2,last": ".b.d"} {
		pinned := strings.Replace(anyOfThree, "choice q", "choice q pin="+pin, 1)
		// The translation follows the original's pins without repeating them.
		q := mustLoad(t, courseOf(pinned, "lessons/one/ru.md", titled+anyOfThree)).Lessons[0].In("ru").Questions[0]
		if !slices.Equal(keysOf(q.Options), keysOf(questionOf(t, anyOfThree).Options)) {
			t.Errorf("pin=%s changes the keys", pin)
		}
		fixed := []byte("abcd")
		for learner := range int64(50) {
			for i, letter := range []byte(orderFor(q, learner)) {
				if letter != fixed[i] {
					fixed[i] = '.'
				}
			}
		}
		if string(fixed) != want {
			t.Errorf("pin=%s fixes %s, want %s", pin, fixed, want)
		}
	}
}

func TestVariantsAreDealtEvenlyAndInTurn(t *testing.T) {
	q := questionOf(t, sum(1)+sum(2)+sum(3))
	moved := questionOf(t, sum(3)+sum(1)+sum(2))
	more := questionOf(t, sum(10)+sum(1)+sum(2)+sum(3))
	dealt := map[Variant]int{}
	for learner := int64(1); learner <= 300; learner++ {
		first := q.Deal(learner, nil).Variant
		dealt[first]++
		if after := more.Deal(learner, nil).Variant; moved.Deal(learner, nil).Variant != first || after != first && after != "10" {
			t.Fatalf("an edit moves learner %d between the old variants", learner)
		}
		if q.Deal(learner, []Answer{{Verdict: Written, Variant: "2"}}).Variant != "2" {
			t.Fatal("an unscored essay draws another variant")
		}
		var earlier []Answer
		var met []Variant
		for range 6 {
			next := q.Deal(learner, earlier).Variant
			met = append(met, next)
			earlier = append(earlier, Answer{Verdict: Wrong, Variant: next}, Answer{Verdict: Right, Variant: next})
		}
		if len(slices.Compact(slices.Sorted(slices.Values(met[:3])))) != 3 || !slices.Equal(met[:3], met[3:]) {
			t.Fatalf("learner %d meets %v", learner, met)
		}
	}
	for _, variant := range q.Variants() {
		if dealt[variant.Variant] < 75 {
			t.Errorf("300 learners are dealt %v", dealt)
		}
	}
}

func TestAVariantIsKnownByItsNumberAndNotItsPlace(t *testing.T) {
	for _, body := range []string{sum(1) + sum(2) + sum(10), sum(10) + sum(2) + sum(1), sum(2) + sum(1) + sum(10)} {
		course := mustLoad(t, courseOf(body, "lessons/one/ru.md", titled+sum(2)+sum(10)+sum(1)))
		for _, page := range course.Lessons[0].Pages {
			var keys []string
			Walk(page.Blocks, func(b Block) {
				if b.Question != nil {
					keys = append(keys, fmt.Sprint(b.Question.Variant, "=", b.Question.InVariant(b.Question.Variant).Options[0].Text))
				}
			})
			if fmt.Sprint(keys) != "[1=10 2=20 10=100]" || len(page.Questions) != 1 || len(page.Blocks) != 1 {
				t.Errorf("%s has %v in %d questions", page.File, keys, len(page.Questions))
			}
		}
		if hits := course.Search(ParseQuery("zebra"), "en", true); len(hits) > 0 {
			t.Errorf("search finds %q", hits[0].Text)
		}
	}
}

func TestMistakesInVariantsAndPinsAreNamed(t *testing.T) {
	const russian = "lessons/one/ru.md"
	for _, c := range []struct{ body, translation, where, what string }{
		{sum(2) + sum(2), "", lessonFile + ":12", "other than 2"},
		{sum(1) + "Text.\n\n" + sum(2), "", lessonFile + ":14", "stands apart"},
		{sum(1) + strings.Replace(sum(2), "=2", "=b", 1), "", lessonFile + ":12", "not a variant's number"},
		{yesOrNo + sum(2), "", lessonFile + ":10", "the same kind"},
		{sum(1) + strings.Replace(sum(2), "[x]", "[ ]", 1), "", lessonFile + ":12", "no right answer"},
		{sum(1) + sum(2), sum(1), russian + ":4", "variant 2 of the question"},
		{sum(1), sum(1) + sum(2), russian + ":12", "is not in"},
		{sum(1) + sum(2), sum(1) + strings.Replace(sum(2), "20", "21", 1), russian + ":12", "differs"},
		{strings.Replace(yesOrNo, " q", " q pin=3", 1), "", lessonFile + ":4", "from 1 to 2"},
		{strings.Replace(threeSteps, " q", " q pin=last", 1), "", lessonFile + ":4", "only the options of a choice"},
	} {
		files := courseOf(c.body)
		if c.translation != "" {
			files = courseOf(c.body, russian, titled+c.translation)
		}
		_, problems := Load(files)
		if got := problems.Error(); len(problems) != 1 || !strings.HasPrefix(got, c.where+":") || !strings.Contains(got, c.what) {
			t.Errorf("want %s: %s, got:\n%s", c.where, c.what, got)
		}
	}
}
