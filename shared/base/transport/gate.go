// Package transport is the only way to the network. It refuses writes until the engine allows them, and
// records the ones that it passes.
package transport

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
)

// ErrReadOnly stops a module that tries to write while it observes.
var ErrReadOnly = errors.New("refused to write while observing; this is a bug in the module")

// ErrUnsure marks a write that failed in a way that leaves open whether the service acted.
var ErrUnsure = errors.New("the service may have acted all the same")

// Ledger records what was written.
type Ledger struct {
	// Wrote is set when a service accepts a write, Unsure when its answer is lost or is a fault.
	Wrote, Unsure atomic.Bool
}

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

// Harmless marks a request that writes nothing although it is no GET: a sign-in, a preview or a dry
// run. A DELETE is never harmless.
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
	case errors.Is(err, ErrUnsure), err == nil && response.StatusCode >= http.StatusInternalServerError:
		ledger.Unsure.Store(true)
	case err == nil && response.StatusCode < http.StatusMultipleChoices:
		ledger.Wrote.Store(true)
	}
	return response, err
}
