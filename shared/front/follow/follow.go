// Package follow shows a running task's progress to Ansible. A connection gives a command's output only when it
// has ended, so the action plugin runs a second, short command now and then, which asks the task over a local socket.
// The task itself is never interrupted, and does not depend on anyone asking.
package follow

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"runtime"
	"sync"
	"time"

	"tenon/shared/base/parallel"
)

const (
	// maxKept is how many lines are kept until the plugin next asks. Older ones are dropped.
	maxKept = 2000
	// maxWait is how long a request waits for a line. While a task is silent, the plugin asks this often.
	maxWait = 20 * time.Second
	// batchWait is how long a request waits for more lines after the first.
	batchWait  = time.Second
	maxRequest = 1 << 10
)

// address derives the socket's name from the token. Any user of the host can list sockets, so each request
// must also send the token itself.
func address(token string) string {
	name := fmt.Sprintf("tenon-%.12x", sha256.Sum256([]byte(token)))
	if runtime.GOOS == "linux" { // An abstract socket has no file, so a killed task leaves nothing behind.
		return "@" + name
	}
	return "/tmp/" + name
}

// Feed holds a task's lines of progress until they are asked for. It is safe for concurrent use.
type Feed struct {
	token string
	// hasLines has a value once there are lines to give, and ended is closed by Close.
	hasLines, ended chan struct{}

	mutex    sync.Mutex
	lines    []string
	listener net.Listener
	wasAsked bool
}

// NewFeed takes the secret that the action plugin has made for this task.
func NewFeed(token string) *Feed {
	return &Feed{token: token, hasLines: make(chan struct{}, 1), ended: make(chan struct{})}
}

// Add takes a line. The first one opens the socket, so a task that does not wait costs nothing.
func (f *Feed) Add(ctx context.Context, line string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.lines = append(f.lines[max(0, len(f.lines)-maxKept):], line)
	select {
	case f.hasLines <- struct{}{}:
	default:
	}
	if f.listener == nil {
		if listener, err := new(net.ListenConfig).Listen(ctx, "unix", address(f.token)); err == nil { // Without a socket, the task still runs.
			f.listener = listener
			go f.serve(listener)
		}
	}
}

func (f *Feed) serve(listener net.Listener) {
	for {
		connection, err := listener.Accept()
		if err != nil {
			return
		}
		go f.answer(connection)
	}
}

func (f *Feed) answer(connection net.Conn) {
	defer connection.Close()
	_ = connection.SetDeadline(time.Now().Add(2 * maxWait)) // It cannot fail on an open socket.
	var token string
	if json.NewDecoder(io.LimitReader(connection, maxRequest)).Decode(&token) != nil || subtle.ConstantTimeCompare([]byte(token), []byte(f.token)) != 1 {
		return
	}
	select {
	case <-f.hasLines:
	case <-time.After(maxWait):
	case <-f.ended:
	}
	select {
	case <-time.After(batchWait):
		_ = json.NewEncoder(connection).Encode(f.take(true)) // The one who asked may be gone.
	case <-f.ended: // The task's result has the rest.
	}
}

func (f *Feed) take(isAsked bool) []string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.wasAsked = f.wasAsked || isAsked; !f.wasAsked {
		return nil
	}
	lines := f.lines
	f.lines = nil
	return lines
}

// Close returns the lines that are left. It returns nil if the task ended before any request was answered.
func (f *Feed) Close() []string {
	close(f.ended)
	lines := f.take(false)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.listener != nil {
		f.listener.Close()
	}
	return lines
}

// Ask returns a running task's new lines. There are none if the task has ended, or has shown nothing yet.
func Ask(ctx context.Context, token string) []string {
	lines, _ := parallel.Await(ctx, func() (lines []string, _ error) {
		connection, err := new(net.Dialer).DialContext(ctx, "unix", address(token))
		if err != nil {
			return nil, err
		}
		defer connection.Close()
		if err := json.NewEncoder(connection).Encode(token); err != nil {
			return nil, err
		}
		err = json.NewDecoder(connection).Decode(&lines)
		return lines, err
	})
	return lines
}
