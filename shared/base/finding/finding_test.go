package finding

import (
	"slices"
	"testing"
)

func TestSortedKeepsARepeatedMistakeOnce(t *testing.T) {
	fatal := Finding{Severity: Error, Message: "a"}
	first, last := Finding{Severity: Warning, Message: "b"}, Finding{Severity: Warning, Message: "b", Doubt: "it may be unused"}
	got := Sorted([]Finding{first, fatal, last, {Severity: Warning, Message: "a"}})
	if !slices.Equal(got, []Finding{fatal, last}) {
		t.Errorf("got %v", got)
	}
}
