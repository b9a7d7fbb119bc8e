package lessons

import "strings"

// measure is a unit that converts to the others of its dimension. The zero measure is none.
type measure struct {
	dimension string
	size      float64
}

const moneyDimension = "money "

var percent = measure{"percent", 1}

// measures has every name of each measure. A binary size converts to no decimal one, since people mix the two up.
var measures = measuresByName(map[measure]string{
	percent:                   "% percent percentage percents процент процента процентов процентах проценти",
	{"time", 1e-9}:            "ns nanosecond nanoseconds нс",
	{"time", 1e-6}:            "µs μs microsecond microseconds мкс",
	{"time", 1e-3}:            "ms millisecond milliseconds мс миллисекунда миллисекунды миллисекунд милисекунда милисекунди",
	{"time", 1}:               "s sec secs second seconds с сек секунда секунду секунды секунд секундах секунди",
	{"time", 60}:              "min mins minute minutes мин минута минуту минуты минут минутах минути",
	{"time", 3600}:            "h hr hrs hour hours ч час часа часов часах часове",
	{"time", 86400}:           "day days день дня дней сутки суток ден дни",
	{"size", 1}:               "b byte bytes б байт байта байтов",
	{"size", 1e3}:             "kb kilobyte kilobytes кб килобайт килобайта килобайтов",
	{"size", 1e6}:             "mb megabyte megabytes мб мегабайт мегабайта мегабайтов",
	{"size", 1e9}:             "gb gigabyte gigabytes гб гигабайт гигабайта гигабайтов",
	{"size", 1e12}:            "tb terabyte terabytes тб терабайт терабайта терабайтов",
	{"binary size", 1 << 10}:  "kib киб",
	{"binary size", 1 << 20}:  "mib миб",
	{"binary size", 1 << 30}:  "gib гиб",
	{moneyDimension + "€", 1}: "€ eur euro euros евро",
	{moneyDimension + "$", 1}: "$ usd dollar dollars доллар доллара долларов долар долара",
	{moneyDimension + "£", 1}: "£ gbp",
	{moneyDimension + "₽", 1}: "₽ руб рубль рубля рублей",
	{"cents", 1}:              "cent cents цент цента центов",
})

func measuresByName(names map[measure]string) map[string]measure {
	byName := map[string]measure{}
	for m, words := range names {
		for word := range strings.FieldsSeq(words) {
			byName[word] = m
		}
	}
	return byName
}

// perWords begin the second half of a rate, as in "queries a minute".
var perWords = strings.Fields("/ per a an each every в за на")

// alteringWords change what a number means, so they are never passed over, even if the prompt has them.
var alteringWords = strings.Fields(`not no never nor or and but than less fewer more most least over under above below before after
	up down off to from plus minus negative half halves third thirds quarter quarters tenths twice double doubled triple squared cubed
	dozen dozens hundred hundreds thousand thousands million millions billion billions pairs k m x e i wrong except without
	one two three four five six seven eight nine ten
	не нет ни или и но чем меньше менее больше более до после от минус плюс половина половины вдвое дважды сотни сотен
	тысяч тысячи миллионов кроме без к м повече малко над под преди след двойно стотици хиляди милиона освен`)
