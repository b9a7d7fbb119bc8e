// Command analyser runs go/types on a submission in a process of its own, under the compiler's limits.
// Its arguments are a task, the file that holds the task's input as JSON, and the file for its result.
// What it prints goes to the server's log, so it never quotes the source.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"os"
	"strings"

	"stalemate/grader/complete"
	"stalemate/grader/instrument"
)

func main() {
	err := errors.New("usage: analyser rewrite|complete INPUT OUTPUT")
	switch {
	case len(os.Args) != 4:
	case os.Args[1] == "rewrite":
		err = run(instrument.Rewrite, os.Args[2], os.Args[3])
	case os.Args[1] == "complete":
		err = run(complete.At, os.Args[2], os.Args[3])
	}
	mistake, quotesSource := errors.AsType[types.Error](err)
	if quotesSource && !strings.HasPrefix(mistake.Msg, "could not import") {
		err = fmt.Errorf("%s: go/types disagrees with the compiler", mistake.Fset.Position(mistake.Pos))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run[In, Out any](task func(In) (Out, error), input, output string) error {
	encoded, err := os.ReadFile(input)
	if err != nil {
		return err
	}
	var in In
	err = json.Unmarshal(encoded, &in)
	if err != nil {
		return err
	}
	result, err := task(in)
	if err != nil {
		return err
	}
	encoded, err = json.Marshal(result)
	if err != nil {
		return err
	}
	return os.WriteFile(output, encoded, 0o600)
}
