package heatapi

import (
	"net/http"
	"slices"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/transport"
)

// errorType returns the name that Heat gave to the error behind err, or "".
func errorType(err error) string { return transport.Field(err, "error.type") }

// IsNotFound tells whether Heat says that there is no such stack. A wrong address, or an error within
// a stack, can also give a 404.
func IsNotFound(err error) bool {
	return transport.Status(err) == http.StatusNotFound && (errorType(err) == "EntityNotFound" || errorType(err) == "StackNotFound")
}

// IsConflict tells whether Heat refused a write because someone else created the stack, or started
// an action on it, first.
func IsConflict(err error) bool {
	return errorType(err) == "StackExists" || errorType(err) == "ActionInProgress"
}

// IsWrongStatus tells whether Heat refused to cancel an action, or to clear a hook, because there is none now.
func IsWrongStatus(err error) bool {
	return IsBadRequest(err) && (errorType(err) == "NotSupported" || errorType(err) == "InvalidBreakPointHook")
}

// IsFunctionError tells whether a function failed on its arguments. Heat reports a template that fails validation
// under other names.
func IsFunctionError(err error) bool {
	isTypeError := strings.HasPrefix(transport.Field(err, "error.message"), "The server could not comply") // The API hides its name.
	return IsBadRequest(err) && (isTypeError || slices.Contains([]string{"ValueError", "AttributeError", "NotSupported"}, errorType(err)))
}

// missingObject matches Heat's messages for an object that a template names, but that does not exist.
var missingObject = lazy.Regexp(`Unable to find|could not be found|No \w+ (matching|found)`)

// NamesMissingObject tells whether Heat refused a template because it names a network, a key or the like that is not there.
func NamesMissingObject(err error) bool {
	message := transport.Field(err, "error.message")
	return errorType(err) != "" && missingObject().MatchString(message) && !strings.Contains(message, "Resource Type")
}

// IsBadRequest tells whether Heat itself, and no proxy, refused what a request says.
func IsBadRequest(err error) bool {
	return errorType(err) != "" && transport.Status(err) == http.StatusBadRequest
}

// isSoftwareNotFound tells whether Heat says that there is no such config or deployment. A wrong address also gives a 404.
func isSoftwareNotFound(err error) bool {
	return transport.Status(err) == http.StatusNotFound && errorType(err) == "NotFound"
}
