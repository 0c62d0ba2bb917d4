package heatapi

import (
	"fmt"

	"tenon/shared/base/lazy"
)

var (
	stackName = lazy.Regexp(`^[a-zA-Z][a-zA-Z0-9_.-]*$`)
	stackID   = lazy.Regexp(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	anyID     = lazy.Regexp(`^[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}$`)
)

// IsID tells whether text has the form of a stack's id.
func IsID(nameOrID string) bool { return stackID().MatchString(nameOrID) }

// LooksLikeID tells whether text is a UUID in any case, with or without its dashes.
func LooksLikeID(nameOrID string) bool { return anyID().MatchString(nameOrID) }

// CheckName refuses text that can be neither a stack's name nor its id.
func CheckName(name string) error {
	if (len(name) > 255 || !stackName().MatchString(name)) && !IsID(name) {
		return fmt.Errorf("%q is not a valid stack name: use a letter, then up to 254 letters, digits, _, . or -", name)
	}
	return nil
}
