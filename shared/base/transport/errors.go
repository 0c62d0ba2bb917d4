package transport

import "errors"

// With these errors, an API client tells the engine what to do next.
var (
	// ErrReadOnly stops a module that tries to write while it observes.
	ErrReadOnly = errors.New("refused to write while observing; this is a bug in the module")
	// ErrUnconfirmed marks a write that got no clear answer, so the service may or may not have
	// carried it out. The engine observes again before it repeats the write.
	ErrUnconfirmed = errors.New("the service may have acted all the same")
	// ErrConflict says that someone else changed the object since it was read. The engine observes again.
	ErrConflict = errors.New("someone else keeps changing it; run the task again")
)

// MissingError says that a write needs something that does not exist, such as a namespace. In check
// mode the engine makes it a warning, since an earlier task may create that thing in a real run.
type MissingError struct{ Err error }

func (m MissingError) Error() string { return m.Err.Error() }
