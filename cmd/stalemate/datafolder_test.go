package main

import (
	"fmt"
	"strings"
	"testing"

	"stalemate/storage"
)

func TestAServersFolderWithoutItsDatabaseIsRefused(t *testing.T) {
	folder := dataFlag{Data: t.TempDir()}
	if err := folder.remember(baseURLFile, "https://learn.example.org"); err != nil {
		t.Fatal(err)
	}
	_, err := folder.openOrCreate(t.Context())
	if !strings.Contains(fmt.Sprint(err), "is gone") || storage.Exists(folder.Data) == nil {
		t.Errorf("opening gave %v", err)
	}
}
