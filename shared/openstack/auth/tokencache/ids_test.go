package tokencache

import (
	"os"
	"testing"
	"time"
)

func TestAnIDIsKeptUntilItIsDroppedOrStale(t *testing.T) {
	newHome(t)
	first := NewIDs()
	for _, name := range []string{"kept", "dropped", "stale"} {
		first.Store(name, "id of "+name)
	}
	first.Drop("dropped")
	must(t, os.Chtimes(first.path("stale"), time.Time{}, time.Now().Add(-2*idsStaleAfter)))

	later := NewIDs()
	later.Store("new", "id of new")

	for name, want := range map[string]string{"kept": "id of kept", "new": "id of new", "dropped": "", "stale": ""} {
		if got := later.Load(name); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
