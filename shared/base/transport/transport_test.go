package transport

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestRetryAfter(t *testing.T) {
	const now = "Wed, 01 Jan 2020 00:00:00 GMT"
	for _, c := range []struct {
		wish, date string
		want       time.Duration
	}{
		{"7", "", 7 * time.Second},
		{"99999999999", "", maxRetryAfter},
		{"-1", "", 0},
		{"soon", "", 0},
		{"Wed, 01 Jan 2020 00:00:09 GMT", now, 9 * time.Second},
		{"Wednesday, 01-Jan-20 00:00:09 GMT", now, 9 * time.Second},
		{"Tue, 31 Dec 2019 00:00:00 GMT", now, 0},
		{now, "", 0},
		{"Fri, 31 Dec 9999 00:00:00 GMT", "", maxRetryAfter},
	} {
		if got := retryAfter(&http.Response{Header: http.Header{"Retry-After": {c.wish}, "Date": {c.date}}}); got != c.want {
			t.Errorf("%q at %q: got %s, want %s", c.wish, c.date, got, c.want)
		}
	}
}

func TestRedirectsStayWithinTheHost(t *testing.T) {
	for _, c := range []struct {
		chain    []string
		followed bool
	}{
		{[]string{"https://a.test/x", "https://a.test/y"}, true},
		{[]string{"http://a.test/", "https://a.test/"}, true},
		{[]string{"http://a.test:5000/", "https://a.test:5000/"}, true},
		{[]string{"http://a.test:5000/", "https://a.test:5001/"}, true},
		{[]string{"http://a.test:5000/", "http://a.test:5001/"}, false},
		{[]string{"https://a.test:5000/", "https://a.test:5001/"}, false},
		{[]string{"https://a.test/", "https://b.a.test/"}, false},
		{[]string{"https://a.test/", "http://a.test/"}, false},
		{[]string{"http://a.test/", "https://a.test/", "http://a.test/"}, false},
	} {
		var requests []*http.Request
		for _, address := range c.chain {
			requests = append(requests, httptest.NewRequestWithContext(t.Context(), http.MethodGet, address, nil))
		}
		last := len(requests) - 1
		if followed := followWithinHost(requests[last], requests[:last]) == nil; followed != c.followed {
			t.Errorf("%v: followed is %t", c.chain, followed)
		}
	}
}

func TestReasonsHaveNoLayerOfEscapes(t *testing.T) {
	for _, c := range []struct{ kind, body, want string }{
		{"text/html", "<title> Down for repairs </title><p>pass&lt;word</p>", "Down for repairs"},
		{"text/html", "<title>pass&lt;word</title>", ""},
		{"text/html", "<title>pass<w>ord</title>", ""},
		{"application/json", `{"code": 1, "a": "No", "b": [{"c": "pass\u003cword"}]}`, "No: pass<word"},
		{"text/plain", "pass<word\n", "pass<word"},
	} {
		if got := reason(&http.Response{Header: http.Header{"Content-Type": {c.kind}}}, []byte(c.body)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.body, got, c.want)
		}
	}
}
