package lessons

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"stalemate/content"
)

func shownAs(blocks []Block) (markup string) {
	for _, b := range blocks {
		markup += b.HTML
		if len(b.Children) > 0 {
			markup += "(" + string(b.Kind) + ":" + shownAs(b.Children) + ")"
		}
	}
	return strings.ReplaceAll(markup, "\n", "")
}

func TestMarkdownShowsAsOnGitHub(t *testing.T) {
	for source, want := range map[string]string{
		"a\n> [!NOTE]\n> b\n\nc":             "<p>a</p>(note:<p>b</p>)<p>c</p>",
		"> [!caution]\n>\n> b":               "(warning:<p>b</p>)",
		"see www.example.org.":               `<a href="http://www.example.org">www.example.org</a>.`,
		"$a*b*c<d$, so":                      `"inline"><code>a*b*c&lt;d</code></span>, so`,
		"$`\\$x`$.":                          `"inline"><code>\$x</code></span>.`,
		"$$\na \\\\\nb\n$$":                  `"display" tabindex="0"><code>a \\b</code></span></p>`,
		"```math\nx\n```":                    `"display" tabindex="0"><code>x</code>`,
		"5$ or 6$, $5 and $10, $5-$10":       "<p>5$ or 6$, $5 and $10, $5-$10</p>",
		"\\$x$ and `$y$`":                    "<p>$x$ and <code>$y$</code></p>",
		"costs 14.90 €":                      "14.90\u00a0€",
		"<kbd>C</kbd> List<T> Set<B>":        "<kbd>C</kbd> List&lt;T&gt; Set&lt;B&gt;",
		"| a |\n|---|\n| b<br/>c |":          "<td>b<br>c</td>",
		"| a |\n|---|\n| $b \\| c$ |":        "<code>b | c</code>",
		"Wow![^A]\n::: note\n[^a]: b c\n:::": `Wow!<sup class="citation"><a id="cited:1" href="#footnote:1"`,
		"a[^1]\n\n[^1]: b[^1]":               `<li id="footnote:1"><p>b<sup`,

		"<details open>\n<summary>a &amp; b</summary>\n\n*c*\n</details>": `<details class="foldout" open><summary>a &amp; b</summary><p><em>c</em></p></details>`,
	} {
		course := mustLoad(t, courseOf(source+"\n"))
		if got := shownAs(course.Lessons[0].Original().Blocks); !strings.Contains(got, want) || len(course.Warnings) > 0 {
			t.Errorf("%q shows as %s, want %s; warnings: %v", source, got, want, course.Warnings)
		}
	}
}

func TestWhatIsNotShownIsAWarning(t *testing.T) {
	for source, want := range map[string]string{
		"```mermaid\na\n```":            "mermaid",
		"## Title {#id}":                "{#id}",
		`$\{ p^{k$`:                     "braces",
		"Done :white_check_mark:":       "emoji",
		"a[^1]":                         "no footnote",
		"[^1]: a b":                     "nothing cites",
		"- > [!NOTE]\n  > a":            "an alert",
		"$$\na\n\nb":                    "math fence",
		`<img src="a.png">`:             "![description]",
		"<script>a</script>":            "<script> shows as text",
		`a <kbd onclick="b()">c</kbd>`:  "attributes",
		"<details>\n\n::: note\na\n:::": "pair it",
	} {
		course := mustLoad(t, courseOf("a\n\n"+source+"\n"))
		if got := course.Warnings.Error(); len(course.Warnings) != 1 || !strings.HasPrefix(got, lessonFile+":6: warning: ") || !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
		for _, markup := range []string{"<img", "<script", "onclick", "<details"} {
			if strings.Contains(shownAs(course.Lessons[0].Original().Blocks), markup) {
				t.Errorf("%q puts %s on the page", source, markup)
			}
		}
	}
	if got := mustLoad(t, courseOf(strings.Replace(yesOrNo, "Yes", "<br>", 1))).Warnings; len(got) != 1 {
		t.Error("an option that shows nothing gives", got)
	}
	lab := courseOf("", "lessons/one/_code/counter/lab.yaml", "controls:\n  - {name: a, label: A, kind: slider, min: 0, max: 10.0, step: 2.5}\n")
	if got := mustLoad(t, lab).Warnings; len(got) != 1 || !strings.Contains(got.Error(), "lab.yaml:2: warning: step: 2.5") {
		t.Error("a step of 2.5 gives", got)
	}
	if got := mustLoad(t, content.Course).Warnings; len(got) > 0 {
		t.Error(got)
	}
}

func TestNewSyntaxMovesNoKeyOrAnchor(t *testing.T) {
	page := mustLoad(t, courseOf("## <kbd>C</kbd> $a*b*c$[^1]\n\n[^1]: a b\n\n"+
		"::: choice q\nWell?\n\n- [x] $a*b$ or $c*d$\n- [ ] H<sub>2</sub>[^1]\n- [ ] $`x`$\n:::\n")).Lessons[0].Original()
	if got := page.Headings[0].Anchor; got != "kbdckbd-abc1" {
		t.Error("the anchor is", got)
	}
	for i, text := range []string{"$ab$ or $cd$", "H<sub>2</sub>[^1]", "$x$"} {
		if o := page.Questions[0].Options[i]; o.Key != keyOf(text) {
			t.Errorf("the key is made from %q, want %q", o.Text, text)
		}
	}
}

func TestAFootnoteHasTheGateOfItsText(t *testing.T) {
	page := mustLoad(t, courseOf("a[^1]\n::: signin\n:::\nb[^2]\n::: choice q\nWell?\n\n- [x] Yes\n- [ ] No\n\nc[^3]\n:::\n"+
		"[^1]: for all\n[^2]: for learners\n[^3]: the answer\n")).Lessons[0].Original()
	found := func(blocks []Block) string {
		shown := shownAs(blocks)
		return fmt.Sprint(strings.Count(shown, "for all"), strings.Count(shown, "for learners"), strings.Count(shown, "the answer"))
	}
	if got := found(page.PublicBlocks()) + "," + found(page.Blocks) + "," + found(page.Questions[0].Explanation); got != "1 0 0,1 1 0,0 0 1" {
		t.Error("visitors, learners and the explanation have", got)
	}
}

func TestOnlyALessonsOwnFilesAreOffered(t *testing.T) {
	for link, want := range map[string]string{
		"gone.pdf": "no file", "big.zip": "32 MiB", "alias.txt": "may be downloaded", ".env": "may be downloaded",
		"../../course.yaml": "may be downloaded", "../../exercises/_a/hidden_test.go": "may be downloaded", "/exercises/answers.txt": "may be downloaded",
	} {
		files := courseOf("[a]("+link+")\n", "exercises/_a/hidden_test.go", "a", "exercises/answers.txt", "a", "lessons/one/.env", "a")
		files["lessons/one/alias.txt"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("../../exercises/answers.txt")}
		files["lessons/one/big.zip"] = &fstest.MapFile{Data: make([]byte, maxDownloadBytes+1)}
		if course, problems := Load(files); len(course.files) > 0 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s gives %v, want %q", link, problems, want)
		}
	}
}

func TestNotesGainNoLessonSyntax(t *testing.T) {
	if got := RenderNote("<kbd>a</kbd> $x$\n```math\nx\n```"); strings.Contains(got, "<kbd") || strings.Contains(got, "data-formula") {
		t.Error(got)
	}
}
