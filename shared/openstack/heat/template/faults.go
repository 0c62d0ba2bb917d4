package template

import (
	"errors"
	"fmt"
	"strings"

	"tenon/shared/base/value"
)

// Fault is a file that cannot be loaded.
type Fault struct {
	// At is the place of a syntax error, or of the reference to a file that cannot be read.
	At      value.Position
	Problem string
	// Type is set for a broken nested template, to its name for Heat. It fails only a stack that uses it.
	Type string
}

// failAt stops the loading with err, unless the caller collects faults.
func (l *loader) failAt(fault func() Fault, err error) {
	if l.onFault == nil || errors.Is(err, value.ErrLimit) {
		l.fail(err)
	} else {
		l.onFault(fault())
	}
}

// parseFault places an error from parsing a file. Without a place of its own, it is at path.
func parseFault(from origin, data []byte, err error, path ...string) Fault {
	fault := Fault{At: value.Position{File: from.userName, Line: 1, Column: 1}, Problem: err.Error()}
	if syntax, isSyntax := errors.AsType[*value.SyntaxError](err); isSyntax {
		fault.At.Line, fault.At.Column = syntax.Line, syntax.Column
		fault.Problem = strings.TrimPrefix(fault.Problem, fmt.Sprintf("line %d: ", syntax.Line))
	} else if place, found := from.sourceMap(data).Place(path...); found && path != nil {
		fault.At = place.Key
	}
	return fault
}

func (l *loader) referenceFault(from origin, r reference, err error) Fault {
	place, _ := l.sources[from].Place(strings.Split(r.path[1:], "\x00")...)
	return Fault{At: place.Value, Problem: "cannot use " + err.Error()}
}
