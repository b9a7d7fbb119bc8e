// Command tool runs the rewriter in a process of its own, under the compiler's limits.
// It reads an instrument.Package as JSON from one file, and writes the result to another.
// What it prints goes to the server's log, so it never quotes the source.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"os"
	"strings"

	"stalemate/grader/instrument"
)

func main() {
	err := run(os.Args[1], os.Args[2])
	mistake, quotesSource := errors.AsType[types.Error](err)
	if quotesSource && !strings.HasPrefix(mistake.Msg, "could not import") {
		err = fmt.Errorf("%s: go/types disagrees with the compiler", mistake.Fset.Position(mistake.Pos))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(input, output string) error {
	encoded, err := os.ReadFile(input)
	if err != nil {
		return err
	}
	var p instrument.Package
	err = json.Unmarshal(encoded, &p)
	if err != nil {
		return err
	}
	result, err := instrument.Rewrite(p)
	if err != nil {
		return err
	}
	encoded, err = json.Marshal(result)
	if err != nil {
		return err
	}
	return os.WriteFile(output, encoded, 0o600)
}
