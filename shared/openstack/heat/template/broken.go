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
	plainFile
}

func (f brokenFile) fault() Fault { return parseFault(f.from, f.data, errors.Unwrap(f.err)) }

// noteIfBroken checks each reference, since get_file may have read the same file before a type names it.
func (l *loader) noteIfBroken(name string, r reference) {
	file, isPlain := l.plain[name]
	if !isPlain || !r.isType {
		return
	}
	delete(l.plain, name)
	if file.err = templateError(file.err, file.from, file.data, renderNested); errors.Is(file.err, value.ErrLimit) {
		l.fail(file.err)
	}
	l.broken = append(l.broken, brokenFile{name, file})
}

// checkBroken fails for the broken files that the stack may use, and warns of the others.
// Heat parses a file only when a resource has it as its type.
func (l *loader) checkBroken(in Inputs, whole *WholeStack) {
	if len(l.broken) == 0 {
		return
	}
	var use *use
	if whole != nil && in.Top.Template != nil {
		use = findUse(in, whole.HeatsTypes())
	}
	var unused []brokenFile
	for _, file := range l.broken {
		if use == nil || use.files[file.name] {
			l.failAt(file.fault, file.err)
		} else {
			unused = append(unused, file)
		}
	}
	for _, file := range unused {
		switch {
		case l.onFault != nil:
			fault := file.fault()
			fault.MayBeUnused = true
			l.onFault(fault)
		case use.doubt != "":
			l.fail(fmt.Errorf("%w (the stack may use it, because %s)", file.err, use.doubt))
		case l.err == nil:
			whole.Warn("No resource uses a file that the resource_registry leads to, so it is sent although it is broken: %v.", file.err)
		}
	}
}
