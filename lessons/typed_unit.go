package lessons

import (
	"html"
	"math"
	"regexp"
	"slices"
	"strings"

	"stalemate/exercises/message"
)

var (
	unitToken    = regexp.MustCompile(`[\p{L}'-]+|\d+|[^\s.]`)
	markupTag    = regexp.MustCompile(`<[^>]*>`)
	askingPart   = regexp.MustCompile(`[^.?!]*\?`)
	asksFraction = regexp.MustCompile(`fraction|decimal|дроб`)
)

// unit is what stands beside a number: a measure or some nouns, and perhaps "per" something.
type unit struct {
	of, per []string
	isRate  bool
}

func parseUnit(text string) unit {
	words := unitToken.FindAllString(text, -1)
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(perWords, word) })
	if at < 0 {
		return unit{of: words}
	}
	return unit{of: words[:at], per: words[at+1:], isRate: true}
}

func measureOf(words []string) measure {
	if len(words) != 1 {
		return measure{}
	}
	return measures[words[0]]
}

// numberReader reads the answers to one question. It knows only what the learner sees, the prompt
// and the unit beside the box, so whether it asks back says nothing of the key.
type numberReader struct {
	// shown is the unit beside the box, and named is its parts. Most of what follows is for when there is none.
	shown string
	named unit
	// asked is the measure that the prompt asks for, if that is clear.
	asked measure
	// The words of the unit and of the prompt. Translations add theirs, since stored answers are in any language.
	unitWords, promptWords []string
}

func newNumberReader(q *Question) numberReader {
	var markup strings.Builder
	Walk(q.Prompt, func(b Block) { markup.WriteString(b.HTML + " ") })
	prompt := plainNumber(html.UnescapeString(markupTag.ReplaceAllString(markup.String(), "")))
	n := numberReader{shown: q.Unit, named: parseUnit(plainNumber(q.Unit)), asked: askedMeasure(prompt), promptWords: unitToken.FindAllString(prompt, -1)}
	n.unitWords = slices.Concat(n.named.of, n.named.per)
	return n
}

// askedMeasure finds the "MB" of "At 2 kB each, how many MB?", or else the prompt's only measure.
func askedMeasure(prompt string) measure {
	found := measuresIn(strings.Join(askingPart.FindAllString(prompt, -1), " "), false)
	if len(found) == 0 {
		found = measuresIn(prompt, false)
	}
	if len(found) == 0 {
		found = slices.DeleteFunc(measuresIn(prompt, true), func(m measure) bool { return m == percent })
	}
	if len(found) != 1 || found[0] == percent && asksFraction.MatchString(prompt) {
		return measure{}
	}
	return found[0]
}

// measuresIn lists the measures that follow a figure, or those that do not.
func measuresIn(text string, afterFigure bool) (found []measure) {
	follows := false
	for _, word := range unitToken.FindAllString(text, -1) {
		m, known := measures[word]
		ordinary := !follows && len([]rune(word)) == 1 && isWordRune([]rune(word)[0]) // node B, or the Russian "с"
		if known && follows == afterFigure && !ordinary && !slices.Contains(found, m) {
			found = append(found, m)
		}
		follows = word[0] >= '0' && word[0] <= '9'
	}
	return found
}

// read returns the value of a typed answer in the question's unit. Of "30 ± 2" it is 30, so a wide guess gains nothing.
func (n numberReader) read(text string) (float64, error) {
	own := plainNumber(n.shown)
	parts := plusMinus.Split(plainNumber(text), 2)
	a, err := parseAmount(parts[0], own)
	if err != nil {
		return 0, err
	}
	if len(parts) == 2 {
		margin, err := parseAmount(parts[1], own)
		if err != nil {
			return 0, err
		}
		if margin.scaled && !a.scaled && math.Abs(a.value) < math.Abs(margin.value) {
			return 0, ErrNotANumber // is "30 ± 2k" around 30, or 30000?
		}
		if a.unit == "" {
			a.unit = margin.unit
		} else if _, understood := n.factor(margin.unit); !understood && margin.unit != "%" {
			return 0, n.askAbout(margin.unit)
		}
	}
	if n.clashes(a) {
		return 0, n.askAbout("")
	}
	if a.unit == "" && measureOf(n.named.of) == percent && a.value > 0 && a.value < 1 {
		return 0, ErrShareOrPercent
	}
	factor, understood := n.factor(a.unit)
	if !understood {
		return 0, n.askAbout(a.unit)
	}
	return a.value * factor, nil
}

// clashes reports whether the way in which an amount was written is unclear beside the unit that is shown.
func (n numberReader) clashes(a amount) bool {
	if n.shown == "" {
		return false
	}
	inTicks := anyForm(n.unitWords, "tick") || anyForm(n.unitWords, "тик")
	countsThings := !n.named.isRate && measureOf(n.named.of) == measure{}
	inThousandsAlready := multiplier.MatchString(plainNumber(n.shown))
	return a.tick && !inTicks || a.part && countsThings || a.scaled && inThousandsAlready
}

func (n numberReader) askAbout(typedUnit string) error {
	switch {
	case n.shown != "":
		return message.New("This answer is in “%s”. Write only the number, in that unit.", n.shown)
	case measures[typedUnit] == percent:
		return ErrUnclearPercent
	}
	return ErrUnknownWords
}

// factor converts from a typed unit to the question's.
func (n numberReader) factor(text string) (factor float64, understood bool) {
	if text == "" || text == plainNumber(n.shown) {
		return 1, true
	}
	typed := parseUnit(text)
	factor, understood = n.convert(typed.of, n.named.of)
	if !typed.isRate || !understood {
		return factor, understood
	}
	if len(typed.per) == 0 || n.shown != "" && !n.named.isRate {
		return 0, false
	}
	per, understood := n.convert(typed.per, n.named.per)
	return factor / per, understood
}

// convert compares one half of a typed unit with that half of the question's.
func (n numberReader) convert(typed, named []string) (factor float64, understood bool) {
	from, to := measureOf(typed), measureOf(named)
	none := measure{}
	switch {
	case len(typed) == 0:
		return 1, true
	case n.shown == "" && from != none:
		// The prompt's measure is only inferred, so nothing is converted to it. Money needs no converting.
		return 1, from == n.asked || n.asked == none && strings.HasPrefix(from.dimension, moneyDimension)
	case from != none || to != none:
		return from.size / to.size, from.dimension == to.dimension
	}
	namesUnit := n.shown == ""
	for _, word := range typed {
		switch {
		case slices.Contains(alteringWords, word) || measures[word] != none || !isWordRune([]rune(word)[0]):
			return 0, false
		case anyForm(n.unitWords, word):
			namesUnit = true
		case !anyForm(n.promptWords, word):
			return 0, false
		}
	}
	return 1, namesUnit
}

func anyForm(words []string, word string) bool {
	return slices.ContainsFunc(words, newWord(word).isFormOf)
}
