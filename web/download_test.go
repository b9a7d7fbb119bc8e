package web

import (
	"net/http"
	"strings"
	"testing"
)

func TestADownloadHasTheGateOfItsLink(t *testing.T) {
	t.Parallel()
	const folder = "/files/lessons/first-copy/"
	files := editable(t, exampleCourse)
	edit(t, files, firstCopyFile, "Visitors can", "[a](open.html) Visitors can")
	edit(t, files, firstCopyFile, "A copy stored", "[b](слайды.pdf) A copy stored")
	for _, name := range []string{"open.html", "слайды.pdf", "unused.pdf"} {
		add(files, "lessons/first-copy/"+name, "the file")
	}
	s := newSite(t, files)
	s.visitor().get(firstCopy).has(`href="` + folder + `open.html"`)
	header := s.visitor().get(folder + "open.html").is(http.StatusOK).has("the file").header
	if !strings.HasPrefix(header.Get("Content-Disposition"), "attachment") || header.Get("Content-Type") != "application/octet-stream" {
		t.Error("a download could open as a page:", header)
	}
	s.visitor().get(folder + "слайды.pdf").is(http.StatusNotFound)
	ana := s.learner("ana")
	ana.get(folder + "слайды.pdf").is(http.StatusOK)
	for _, path := range []string{folder + "unused.pdf", folder + "en.md", "/files/exercises/expiry/hidden_test.go", "/images/lessons/first-copy/open.html"} {
		ana.get(path).is(http.StatusNotFound)
	}
}

func TestADownloadInAnExplanationCannotBeFetchedEarly(t *testing.T) {
	t.Parallel()
	files := courseAsking(t, "::: choice q\nWell?\n\n- [x] Yes\n- [ ] No\n\nSee [why](answer.txt).\n:::\n")
	add(files, "lessons/first-copy/answer.txt", "the reason")
	ana := newSite(t, files).learner("ana")
	ana.get(firstCopy).lacks("answer.txt")
	ana.get("/files/lessons/first-copy/answer.txt").is(http.StatusNotFound)
	ana.post(firstCopy+"/questions/q", "give-up", "yes")
	ana.get(ana.get(firstCopy).find(`/files/[^"]+`)).is(http.StatusOK).has("the reason")
}
