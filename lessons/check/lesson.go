package check

import (
	"context"
	"maps"
	"slices"
	"strings"

	"stalemate/exercises"
	"stalemate/lessons"
	"stalemate/lessons/run"
)

func (c *checker) lesson(ctx context.Context, lesson *lessons.Lesson) error {
	results := map[*lessons.Program]*run.Result{}
	for _, p := range lesson.Programs {
		if slices.ContainsFunc(c.known, func(problem exercises.Problem) bool { return problem.File == p.Dir+"/lab.yaml" }) {
			continue // it would miss the controls that did not load
		}
		result, err := c.mustRun(ctx, p, p.Lab.Defaults())
		if err != nil {
			return err
		}
		if result.OK() {
			results[p] = result
			if err := c.bounds(ctx, p); err != nil {
				return err
			}
		}
	}
	for _, page := range lesson.Pages {
		lessons.Walk(page.Blocks, func(b lessons.Block) {
			switch {
			case b.Question != nil && results[b.Question.Program] != nil:
				c.prediction(page, b.Question, results[b.Question.Program].Output)
			case results[b.Snippet.Program] != nil:
				c.placement(page, b, results[b.Snippet.Program])
			}
		})
	}
	return nil
}

func (c *checker) prediction(page *lessons.Page, q *lessons.Question, output string) {
	if !q.Predicts(output) {
		c.Add(page.File, q.Line, "the answer to %q is not what the program prints, which is %q; correct the one or the other", q.ID, output)
	}
}

func (c *checker) placement(page *lessons.Page, b lessons.Block, result *run.Result) {
	p := b.Snippet.Program
	switch {
	case b.Kind == lessons.LabBlock && len(result.Traces)+len(result.Moves) == 0:
		c.Add(page.File, b.Line, "the lab %q shows nothing; call lab.Show in %s", p.Name, p.Dir)
	case b.Kind == lessons.LabBlock && p.Lab.Goal != "" && result.Reached:
		c.Add(p.Dir+"/lab.yaml", 1, "the goal is reached before the learner does anything; change the controls' defaults")
	case b.Kind == lessons.OutputBlock && result.Output == "":
		c.Add(page.File, b.Line, `the program %q prints nothing; print something, or show it with "::: code"`, p.Name)
	case b.Kind != lessons.LabBlock && b.Kind != lessons.CodeBlock && len(p.Lab.Controls) > 0:
		c.Add(page.File, b.Line, `the program %q has controls; place it with "::: lab"`, p.Name)
	}
}

func (c *checker) mustRun(ctx context.Context, p *lessons.Program, settings lessons.Settings) (*run.Result, error) {
	result, err := c.runner.Run(ctx, p, settings)
	if err == nil && !result.OK() {
		line, why := explain(result.Report)
		command := strings.Join(append([]string{"go run ."}, p.Lab.Arguments(settings)...), " ")
		c.Add(p.Dir+"/main.go", line, "the program does not run (%s); try %q in its folder", why, command)
	}
	return result, err
}

// bounds runs a lab with each control at its extremes, then with all at their first and last.
func (c *checker) bounds(ctx context.Context, p *lessons.Program) error {
	lowest, highest := p.Lab.Defaults(), p.Lab.Defaults()
	all := []lessons.Settings{lowest, highest}
	for _, control := range p.Lab.Controls {
		for i, value := range control.Extremes() {
			settings := p.Lab.Defaults()
			settings[control.Name] = value
			all = append(all, settings)
			highest[control.Name] = value
			if i == 0 {
				lowest[control.Name] = value
			}
		}
	}
	for _, settings := range all {
		ok, err := c.play(ctx, p, settings)
		if err != nil || !ok {
			return err
		}
	}
	return nil
}

// play runs a lab, and keeps making the first move that it offers.
func (c *checker) play(ctx context.Context, p *lessons.Program, settings lessons.Settings) (bool, error) {
	settings = maps.Clone(settings)
	list := slices.IndexFunc(p.Lab.Controls, func(c lessons.Control) bool { return c.Kind == lessons.Moves })
	for made := 0; ; made++ {
		result, err := c.mustRun(ctx, p, settings)
		if err != nil {
			return false, err
		}
		if !result.OK() || len(result.Moves) == 0 {
			return result.OK(), nil
		}
		if list < 0 {
			c.Add(p.Dir+"/main.go", 1, "the lab offers moves, and lab.yaml has no control of the kind moves; add one")
			return false, nil
		}
		control := p.Lab.Controls[list]
		if made == control.Max {
			return true, nil
		}
		for _, move := range result.Moves {
			if !lessons.ValidMove(move.ID) {
				c.Add(p.Dir+"/main.go", 1, "the lab offers the move %q; use up to 40 Latin letters, digits, - and _ for an id", move.ID)
				return false, nil
			}
		}
		settings[control.Name] = strings.TrimPrefix(settings[control.Name]+"."+result.Moves[0].ID, ".")
	}
}
