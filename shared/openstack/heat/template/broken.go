package template

import (
	"errors"
	"fmt"

	"tenon/shared/base/value"
)

// plainFile is a file that is not a template, with the reason.
type plainFile struct {
	from origin
	data []byte
	err  error
}

// brokenFile is a plain file that is named as a type.
type brokenFile struct {
	name string
	err  error
}

// noteIfBroken checks each reference, since get_file may have read the same file before a type names it.
func (l *loader) noteIfBroken(name string, r reference) {
	file, isPlain := l.plain[name]
	if !isPlain || !r.isType {
		return
	}
	delete(l.plain, name)
	err := templateError(file.err, file.from, file.data, renderNested)
	if l.onFault == nil && !errors.Is(err, value.ErrLimit) { // checkBroken decides later whether this fails the load.
		l.broken = append(l.broken, brokenFile{name, err})
		return
	}
	l.failAt(func() Fault {
		fault := parseFault(file.from, file.data, errors.Unwrap(err))
		fault.Type = name
		return fault
	}, err)
}

// checkBroken fails for the first broken file that the stack may use, and warns of the others.
// Heat parses a file only when a resource has it as its type.
func (l *loader) checkBroken(in Inputs, whole *WholeStack) error {
	if len(l.broken) == 0 {
		return nil
	}
	if whole == nil || in.Top.Template == nil {
		return l.broken[0].err
	}
	use := findUse(in, whole.HeatsTypes())
	for _, file := range l.broken {
		if use.files[file.name] {
			return file.err
		}
	}
	if use.doubt != "" {
		return fmt.Errorf("%w (the stack may use it, because %s)", l.broken[0].err, use.doubt)
	}
	for _, file := range l.broken {
		whole.Warn("The resource_registry leads to a broken file. No resource uses it, so it is sent as it is: %v.", file.err)
	}
	return nil
}
