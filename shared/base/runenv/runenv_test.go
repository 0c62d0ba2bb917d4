package runenv_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
)

func TestEachTaskHasItsOwnWarnings(t *testing.T) {
	process := runenv.New(new(files.Reader), nil)
	process.Warn("for all")
	one, other := process.ForTask(), process.ForTask()
	one.Warn("for %s", "one")
	one.Warn("for one")
	if !slices.Equal(one.Warnings(), []string{"for all", "for one"}) || !slices.Equal(other.Warnings(), []string{"for all"}) {
		t.Errorf("got %q and %q", one.Warnings(), other.Warnings())
	}
}

func TestTasksShareValuesSecretsAndProgress(t *testing.T) {
	type key string
	var lines []string
	process, created := runenv.New(new(files.Reader), func(line string) { lines = append(lines, line) }), 0
	var group sync.WaitGroup
	for range 20 {
		env := process.ForTask()
		group.Go(func() {
			token, err := runenv.Share(t.Context(), env, key("token"), func() (string, error) {
				created++
				env.Secrets.Add("hunter2")
				return "hunter2", nil
			})
			env.Progress("%s, %v", token, err)
		})
	}
	group.Wait()
	if created != 1 || !slices.Equal(lines, slices.Repeat([]string{"******, <nil>"}, 20)) {
		t.Errorf("created %d times, and showed %q", created, lines)
	}
}

func TestARevalidationRunsOnceAndOnlyForItsTask(t *testing.T) {
	process := runenv.New(new(files.Reader), nil)
	one, outdated := process.ForTask(), errors.New("outdated")
	one.DeferCheck(func(context.Context) error { return outdated })
	got := []error{process.ForTask().RunDeferredChecks(t.Context()), one.RunDeferredChecks(t.Context()), one.RunDeferredChecks(t.Context())}
	if !slices.Equal(got, []error{nil, outdated, nil}) {
		t.Errorf("got %v", got)
	}
}
