package main

import (
	"fmt"
	"os"
	"testing"
)

func TestTheCheckFindsStaleAndOrphanedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := generate(false); err != nil {
		t.Fatal(err)
	}
	if err := generate(true); err != nil {
		t.Fatalf("fresh files fail the check: %v", err)
	}
	for path, content := range map[string]string{
		"docs/modules/heat_stack.md": "edited", "docs/modules/gone.md": notice, "docs/modules/notes.md": "written by a person",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const orphan = "docs/modules/gone.md belongs to no module; delete it"
	for _, c := range []struct {
		check bool
		want  string
	}{
		{true, "docs/modules/heat_stack.md is stale; run make docs\n" + orphan},
		{true, "docs/modules/heat_stack.md is stale; run make docs\n" + orphan}, // The check has written nothing.
		{false, orphan},
		{true, orphan},
	} {
		if err := generate(c.check); fmt.Sprint(err) != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
