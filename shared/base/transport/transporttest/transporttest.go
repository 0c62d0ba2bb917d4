// Package transporttest answers requests from memory. It opens no socket, so a test can use it with
// the fake clock of testing/synctest.
package transporttest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"

	"tenon/shared/base/transport"
)

// Client returns a client with the real gate and retries, whose requests all go to the handler.
func Client(handler http.HandlerFunc) *http.Client { return transport.NewClient(server(handler), 0) }

type server http.HandlerFunc

func (s server) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	httptrace.ContextClientTrace(ctx).WroteHeaders()
	reply := httptest.NewRecorder()
	s(reply, request)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return reply.Result(), nil
}
