package transporttest

import (
	"net/http"
	"net/http/httptest"
)

// Fault takes the place of a server's answer to a request. The server acts only if the fault calls handle.
type Fault func(w http.ResponseWriter, handle func(http.ResponseWriter))

// Before lets something happen just before the server handles the request.
func Before(happen func()) Fault {
	return func(w http.ResponseWriter, handle func(http.ResponseWriter)) {
		happen()
		handle(w)
	}
}

// After lets something happen just after the server has handled the request.
func After(happen func()) Fault {
	return func(w http.ResponseWriter, handle func(http.ResponseWriter)) {
		handle(w)
		happen()
	}
}

// LoseRequest answers with a proxy's timeout, and the server never acts.
func LoseRequest(w http.ResponseWriter, _ func(http.ResponseWriter)) {
	w.WriteHeader(http.StatusGatewayTimeout)
}

// LoseReply answers with a proxy's timeout after the server has acted.
func LoseReply(w http.ResponseWriter, handle func(http.ResponseWriter)) {
	handle(httptest.NewRecorder())
	w.WriteHeader(http.StatusGatewayTimeout)
}
