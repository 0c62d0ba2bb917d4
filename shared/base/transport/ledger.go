package transport

import "sync"

// WriteState is what is known about the writes of one task.
type WriteState int

const (
	// NotWritten means that no service has carried out a write.
	NotWritten WriteState = iota
	// Written means that a service has accepted a write.
	Written
	// Unknown means that a write got no clear answer, whatever became of the others.
	Unknown
)

// Ledger records the writes of one task. The zero value is ready to use.
type Ledger struct {
	mutex       sync.Mutex
	accepted    bool
	unconfirmed unconfirmedWrite
}

// unconfirmedWrite is what is believed of the writes that got no clear answer.
type unconfirmedWrite int

const (
	noSuchWrite unconfirmedWrite = iota
	mayHaveLanded
	presumedLost
)

// State sums up the writes so far.
func (l *Ledger) State() WriteState {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	switch {
	case l.unconfirmed == mayHaveLanded:
		return Unknown
	case l.accepted:
		return Written
	default:
		return NotWritten
	}
}

// ObjectStillDiffers records evidence that an unconfirmed write, if there was one, did not land.
func (l *Ledger) ObjectStillDiffers() { l.revise(mayHaveLanded, presumedLost) }

// ObjectIsAsDesired records evidence that a write which was presumed lost has landed late.
func (l *Ledger) ObjectIsAsDesired() { l.revise(presumedLost, mayHaveLanded) }

func (l *Ledger) revise(from, to unconfirmedWrite) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.unconfirmed == from {
		l.unconfirmed = to
	}
}

func (l *Ledger) recordAccepted() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.accepted = true
}

func (l *Ledger) recordUnconfirmed() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.unconfirmed = mayHaveLanded
}
