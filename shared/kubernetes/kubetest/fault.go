package kubetest

import (
	"net/http"
	"net/http/httptest"
)

// Fault replaces the server's answer to one request. The server acts only if the fault calls handle.
type Fault func(w http.ResponseWriter, handle func(http.ResponseWriter))

// Inject applies one fault to each of the next requests that have this line: "POST secrets/db", or
// "dry POST secrets/db" for a dry run.
func (s *Server) Inject(line string, faults ...Fault) {
	s.faults[line] = append(s.faults[line], faults...)
}

// Forbid answers with status 403 and the message "Forbidden".
func Forbid(w http.ResponseWriter, _ func(http.ResponseWriter)) {
	refuse(w, http.StatusForbidden, "Forbidden", "")
}

// LoseReply answers with a proxy's timeout after the server has acted.
func LoseReply(w http.ResponseWriter, handle func(http.ResponseWriter)) {
	handle(httptest.NewRecorder())
	w.WriteHeader(http.StatusGatewayTimeout)
}

// Reply answers with a body that is given as YAML.
func Reply(status int, body string) Fault {
	return func(w http.ResponseWriter, _ func(http.ResponseWriter)) { reply(w, status, Map(body)) }
}

// Before lets something happen just before the server handles the request.
func Before(happen func()) Fault {
	return func(w http.ResponseWriter, handle func(http.ResponseWriter)) {
		happen()
		handle(w)
	}
}
