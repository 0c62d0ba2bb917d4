package kubeapi

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
)

func TestAFailedRefreshIsRememberedOnlyOnceTheGrantWasSent(t *testing.T) {
	var discoveries, grants atomic.Int32
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodPost:
			grants.Add(1)
			w.WriteHeader(http.StatusGatewayTimeout)
		case discoveries.Add(1) == 1:
			w.WriteHeader(http.StatusNotFound)
		default:
			fmt.Fprintf(w, `{"token_endpoint": "http://%s/token"}`, r.Host)
		}
	}))
	defer provider.Close()
	user := &oidcUser{
		env:    runenv.New(new(files.Reader), nil),
		config: map[string]string{refreshTokenKey: "single-use", "idp-issuer-url": provider.URL, "client-id": "c"},
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for call, want := range []int32{0, 0, 1, 1} {
		ctx := t.Context()
		if call == 0 {
			ctx = cancelled
		}
		if _, err := user.idToken(ctx); err == nil || grants.Load() != want {
			t.Errorf("call %d: %d grants, and %v", call, grants.Load(), err)
		}
	}
}

func TestTheWaitAfterASignalIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, signal := context.WithCancel(t.Context())
		lasting, cancel := withGrace(ctx, refreshGrace)
		defer cancel()
		time.Sleep(time.Minute)
		signal()
		signalled := time.Now()
		<-lasting.Done()
		if waited := time.Since(signalled); waited != refreshGrace {
			t.Errorf("waited %s", waited)
		}
	})
}
