package lessons

import (
	"html"
	"runtime"
	"strings"
	"testing"
)

func TestACostlyNoteStopsEarlyAndKeepsItsText(t *testing.T) {
	for name, note := range map[string]string{
		"references": "[a]: /" + strings.Repeat(`"`, 8000) + "\n\n" + strings.Repeat(" [a]", 2000),
		"titles":     "[a]: / '" + strings.Repeat(`"`, 8000) + "'\n\n" + strings.Repeat(" [a]", 2000),
		"quotes":     strings.Repeat(">", 16<<10),
		"lists":      strings.Repeat("- ", 8000) + "x",
		"both":       strings.Repeat("> 1. ", 3000) + "x",
		"emphasis":   strings.Repeat("*", 200) + "x" + strings.Repeat("*", 200),
		"lines":      "```" + strings.Repeat("\n", 16000) + "x",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		markup := RenderNote(note)
		runtime.ReadMemStats(&after)
		if len(markup) > MaxNoteHTML || !strings.Contains(html.UnescapeString(markup), note) {
			t.Errorf("%s gave %d bytes: %.200s", name, len(markup), markup)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 20<<20 {
			t.Errorf("%s allocated %d bytes", name, spent)
		}
	}
}

func TestAnOrdinaryNoteIsWithinTheLimits(t *testing.T) {
	const part = "Title\n---\n> - a\n>   - b\n>     1. **c** [d][e]\n\none\nList<T>\n\n```\nif a {\n}\n```\n\n[e]: /f\n\n"
	markup := RenderNote(strings.Repeat(part, (16<<10)/len(part)))
	for _, want := range []string{"<h2>Title</h2>", `<li><strong>c</strong> <a href="/f">d</a>`, "one<br>\nList&lt;T&gt;", `data-line="2"`} {
		if !strings.Contains(markup, want) {
			t.Errorf("no %s in %.600s", want, markup)
		}
	}
}
