package grader

import (
	"strings"
	"testing"
	"unicode/utf8"

	"stalemate/exercises/message"
)

func TestLongArgumentsAreCut(t *testing.T) {
	long := strings.Repeat("я", MaxSourceBytes)
	says := message.New("Line %d: %s", 7, message.New("The checks expect “%s”, but yours is “%s”.", long, message.Verbatim(long)))
	report := reject(CompileError, []Diagnostic{onLine(7, says)}, says)
	if size := len(asJSON(*report)); size > 5*maxMessage {
		t.Errorf("two messages, each in two forms, take %d bytes", size)
	}
	if got := report.Says().String(); !utf8.ValidString(got) || !strings.HasPrefix(got, report.Message) {
		t.Errorf("the sentence reads %q, and the message %q", got, report.Message)
	}
}
