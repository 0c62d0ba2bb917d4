package heattest

import (
	"net/http"
	"regexp"

	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
)

// Always is the number of times of a fault that does not end.
const Always = -1

type injection struct {
	pattern *regexp.Regexp
	times   int
	fault   transporttest.Fault
}

// Inject applies a fault to the next requests whose lines match a regular expression. Faults that
// match the same request are used up in the order of their injection.
func (h *Heat) Inject(pattern string, times int, fault transporttest.Fault) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.faults = append(h.faults, &injection{regexp.MustCompile(pattern), times, fault})
}

// record notes a request, and returns the fault for it or nil.
func (h *Heat) record(request Request) transporttest.Fault {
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
func Refuse(status int, kind, message string) transporttest.Fault {
	return answerWith(refusal(status, kind, "%s", message))
}

// Reply answers with a body that is given as YAML.
func Reply(status int, body string) transporttest.Fault {
	return answerWith(reply{status: status, body: valuetest.Map(body)})
}

func answerWith(answer reply) transporttest.Fault {
	return func(w http.ResponseWriter, _ func(http.ResponseWriter)) { answer.write(w) }
}
