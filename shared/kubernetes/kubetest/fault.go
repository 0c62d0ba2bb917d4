package kubetest

import (
	"net/http"

	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
)

// Inject applies one fault to each of the next requests that have this line: "POST secrets/db", or
// "dry POST secrets/db" for a dry run.
func (s *Server) Inject(line string, faults ...transporttest.Fault) {
	s.faults[line] = append(s.faults[line], faults...)
}

// Forbid answers with status 403 and the message "Forbidden".
func Forbid(w http.ResponseWriter, _ func(http.ResponseWriter)) {
	refuse(w, http.StatusForbidden, "Forbidden", "")
}

// Reply answers with a body that is given as YAML.
func Reply(status int, body string) transporttest.Fault {
	return func(w http.ResponseWriter, _ func(http.ResponseWriter)) { reply(w, status, valuetest.Map(body)) }
}
