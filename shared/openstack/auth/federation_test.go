package auth

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestAPasswordThatTheProviderRefusedIsNotTriedAgain(t *testing.T) {
	grants := 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/token" {
			w.Header().Set("X-Subject-Token", "keystone's token")
		} else if grants++; grants > 1 {
			w.WriteHeader(http.StatusBadRequest)
		}
		fmt.Fprint(w, `{"access_token": "provider's token", "error": "invalid_grant"}`)
	}))
	defer server.Close()
	variables := "OS_AUTH_URL=@ OS_COMPUTE_ENDPOINT_OVERRIDE=@ OS_ACCESS_TOKEN_ENDPOINT=@/token OS_AUTH_TYPE=v3oidcpassword " +
		"OS_IDENTITY_PROVIDER=sso OS_PROTOCOL=openid OS_CLIENT_ID=c OS_USERNAME=u OS_PASSWORD=pw"
	connection, env := host{env: strings.ReplaceAll(variables, "@", server.URL)}.setUp(t)
	service, err := connection.Connect(t.Context(), env, "compute")
	if err != nil {
		t.Fatal(err)
	}
	for range 3 {
		if err := service.login.renew(t.Context(), service.login.current()); err == nil || grants != 2 {
			t.Errorf("%d grants, and %v", grants, err)
		}
	}
}

func TestARunTradesAnAccessTokenOnlyOnce(t *testing.T) {
	l := &login{credentials: credentials{Method: byAccessToken}}
	for _, cached := range []bool{false, true} {
		if got := l.isTooOldToWrite(&token{cached: cached, obtainedAt: time.Now().Add(-2 * maxAgeToWrite)}); got != cached {
			t.Errorf("with cached %t, got %t", cached, got)
		}
	}
}
