package heattest

import (
	"net/http"
	"net/http/httptest"
	"regexp"
)

// Fault takes the place of Heat's answer to a request. Heat acts only if the fault calls handle.
type Fault func(w http.ResponseWriter, handle func(http.ResponseWriter))

// Always is the number of times of a fault that does not end.
const Always = -1

type injection struct {
	pattern *regexp.Regexp
	times   int
	fault   Fault
}

// Inject applies a fault to the next requests whose lines match a regular expression. Faults that
// match the same request are used up in the order of their injection.
func (h *Heat) Inject(pattern string, times int, fault Fault) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.faults = append(h.faults, &injection{regexp.MustCompile(pattern), times, fault})
}

// record notes a request, and returns the fault for it or nil.
func (h *Heat) record(request Request) Fault {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.requests = append(h.requests, request)
	for _, injected := range h.faults {
		if injected.times != 0 && injected.pattern.MatchString(request.Line) {
			injected.times--
			return injected.fault
		}
	}
	return nil
}

// Refuse answers with one of Heat's errors.
func Refuse(status int, kind, message string) Fault {
	return answerWith(refusal(status, kind, "%s", message))
}

// Reply answers with a body that is given as YAML.
func Reply(status int, body string) Fault { return answerWith(reply{status: status, body: Map(body)}) }

func answerWith(answer reply) Fault {
	return func(w http.ResponseWriter, _ func(http.ResponseWriter)) { answer.write(w) }
}

// Before lets something happen just before Heat handles the request.
func Before(happen func()) Fault {
	return func(w http.ResponseWriter, handle func(http.ResponseWriter)) {
		happen()
		handle(w)
	}
}

// After lets something happen just after Heat has handled the request.
func After(happen func()) Fault {
	return func(w http.ResponseWriter, handle func(http.ResponseWriter)) {
		handle(w)
		happen()
	}
}

// LoseRequest answers with a proxy's timeout, and Heat never acts.
func LoseRequest(w http.ResponseWriter, _ func(http.ResponseWriter)) {
	w.WriteHeader(http.StatusGatewayTimeout)
}

// LoseReply answers with a proxy's timeout after Heat has acted.
func LoseReply(w http.ResponseWriter, handle func(http.ResponseWriter)) {
	handle(httptest.NewRecorder())
	w.WriteHeader(http.StatusGatewayTimeout)
}
