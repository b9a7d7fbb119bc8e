package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"stalemate/exercises/message"
	"stalemate/storage"
	"stalemate/web/accounts"
)

type rosterCommand struct {
	dataFlag
	Cohort string `placeholder:"NAME" help:"Cohort for those who have none."`
	DryRun bool   `help:"Only print what would happen."`
	File   string `arg:"" help:"A list of addresses, or a spreadsheet saved as CSV."`
}

func (cmd *rosterCommand) Run(ctx context.Context) error {
	cohort, err := cohortName(cmd.Cohort)
	if err != nil {
		return err
	}
	entries, err := readRoster(cmd.File)
	if err != nil {
		return err
	}
	var db *storage.DB
	if !cmd.DryRun || storage.Exists(cmd.Data) == nil {
		db, err = cmd.openOrCreate(ctx)
		if err != nil {
			return err
		}
		defer db.Close()
	}
	plan, err := accounts.Plan(ctx, db, entries, cohort)
	if err != nil {
		return err
	}
	bad := cmd.reportOtherRows(plan)
	if !cmd.DryRun && bad == 0 {
		if _, err := db.Enrol(ctx, accounts.Newcomers(plan, storage.Learner), storage.Enrolment{Cohort: cohort, Mail: true}); err != nil {
			return err
		}
		fmt.Fprintln(os.Stderr, "The server sends an invitation to each new person.")
	}
	for _, p := range plan {
		if p.IsPerson() && (cmd.DryRun || bad == 0) {
			printPlanned(p)
		}
	}
	if bad > 0 {
		return shortfall(fmt.Sprintf("bad rows: %d; nobody was invited", bad))
	}
	return nil
}

func printPlanned(p accounts.Planned) {
	cells := []string{p.Email, p.Name, string(p.Outcome)}
	if p.Number != "" || p.Group != "" {
		cells = append(cells, p.Number, p.Group)
	}
	fmt.Println(strings.Join(cells, "\t"))
}

func readRoster(name string) ([]accounts.Entry, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	entries, err := accounts.ReadRoster(file)
	if fault, ok := errors.AsType[message.Message](err); ok {
		return nil, shortfall(name + ": " + fault.String())
	}
	return entries, err
}

func (cmd *rosterCommand) reportOtherRows(plan []accounts.Planned) (bad int) {
	for _, p := range plan {
		if p.SharesNumber {
			fmt.Fprintf(os.Stderr, "%s, line %d: someone above has the same student number: %q\n", cmd.File, p.Line, p.Number)
		}
		switch p.Outcome {
		case accounts.Bad:
			bad++
			fmt.Fprintf(os.Stderr, "%s, line %d: %s %q\n", cmd.File, p.Line, p.Fault, p.Text)
		case accounts.Skipped:
			fmt.Fprintf(os.Stderr, "%s, line %d: skipped as a title: %q\n", cmd.File, p.Line, p.Text)
		case accounts.Duplicate:
			fmt.Fprintf(os.Stderr, "%s, line %d: skipped as a duplicate: %s\n", cmd.File, p.Line, p.Email)
		}
	}
	return bad
}
