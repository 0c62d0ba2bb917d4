// Package transport is the only way to the network. It refuses writes until the engine allows them, and
// records the ones that it passes.
package transport

import (
	"context"
	"errors"
	"net/http"
)

type (
	ledgerKey   struct{}
	harmlessKey struct{}
)

// AllowWrites returns a context whose requests may write. Only the engine calls it.
func AllowWrites(ctx context.Context, ledger *Ledger) context.Context {
	return context.WithValue(ctx, ledgerKey{}, ledger)
}

// MayWrite tells whether the engine has allowed writes in a context.
func MayWrite(ctx context.Context) bool { return ctx.Value(ledgerKey{}) != nil }

// Harmless marks a request that writes nothing although it is not a GET: a sign-in, a preview or a
// dry run. A DELETE is never harmless.
func Harmless(ctx context.Context) context.Context {
	return context.WithValue(ctx, harmlessKey{}, true)
}

func isWrite(request *http.Request) bool {
	switch request.Method {
	case http.MethodGet, http.MethodHead:
		return false
	case http.MethodDelete:
		return true
	default:
		return request.Context().Value(harmlessKey{}) == nil
	}
}

// gate refuses a write unless its context allows writes, and records its outcome in the ledger.
type gate struct{ next http.RoundTripper }

func (g gate) RoundTrip(request *http.Request) (*http.Response, error) {
	if !isWrite(request) {
		return g.next.RoundTrip(request)
	}
	ledger, allowed := request.Context().Value(ledgerKey{}).(*Ledger)
	if !allowed {
		return nil, ErrReadOnly
	}
	response, err := g.next.RoundTrip(request)
	switch {
	case errors.Is(err, ErrUnconfirmed), err == nil && response.StatusCode >= http.StatusInternalServerError:
		ledger.recordUnconfirmed()
	case err == nil && response.StatusCode < http.StatusMultipleChoices:
		ledger.recordAccepted()
	}
	return response, err
}
