package heatapi

import (
	"slices"
	"strings"
	"testing"
)

func TestANestedStackHasChangedAloneUnlessItsHolderMadeItsLastAction(t *testing.T) {
	top, kid := Ref{"top", "top-id"}, Ref{"kid", "kid-id"}
	subjects := map[string]Event{
		"top": {Stack: top, PhysicalID: top.ID}, "holder": {Stack: top, PhysicalID: kid.ID},
		"kid": {Stack: kid, PhysicalID: kid.ID}, "leaf": {Stack: kid, PhysicalID: "leaf-id"},
	}
	// In each history, oldest first, ( is the start of an update and ) is its end.
	for history, want := range map[string]bool{
		"top( holder( kid( leaf( leaf) kid) holder) top)":    false,
		"top( holder( kid( holder) kid) top)":                false,
		"top( holder( kid( kid) kid( kid) holder) top)":      false,
		"kid( kid) top( holder( kid( kid) holder) top)":      false,
		"top( kid( kid) holder( kid( kid) holder) top)":      false,
		"top( holder( kid( kid) holder) top) leaf( leaf)":    true,
		"top( holder( kid( kid) holder) kid( kid) top)":      true,
		"top( holder( kid( kid( kid) holder) top)":           true,
		"top( holder( kid( kid) holder) top) top( kid( top)": true,
		"top( holder( kid( kid) holder) kid( top) kid)":      true,
	} {
		scan := nestedScan{top: top, changed: map[string]bool{}, isHeld: map[string]bool{}, hasBegun: map[string]bool{}}
		for _, word := range slices.Backward(strings.Fields(history)) {
			event := subjects[word[:len(word)-1]]
			if event.Status = "UPDATE_COMPLETE"; strings.HasSuffix(word, "(") {
				event.Status = "UPDATE_IN_PROGRESS"
			}
			if scan.take(event) {
				break
			}
		}
		if scan.changed[kid.ID] != want {
			t.Errorf("%s: got %t", history, !want)
		}
	}
}
