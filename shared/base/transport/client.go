package transport

import (
	"cmp"
	"crypto/tls"
	"net/http"
	"time"

	"tenon/shared/base/parallel"
)

const (
	defaultTimeout = 2 * time.Minute
	maxRedirects   = 5
)

// WithTLS returns a plain transport with the given TLS settings, which may be nil.
func WithTLS(config *tls.Config) *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = config
	transport.MaxIdleConnsPerHost = parallel.Limit
	return transport
}

// NewClient puts the gate and retries in front of a transport. The timeout is for one request, and
// zero means the default.
func NewClient(transport http.RoundTripper, timeout time.Duration) *http.Client {
	return &http.Client{
		Transport:     gate{retrier{transport, cmp.Or(timeout, defaultTimeout)}},
		CheckRedirect: followWithinHost,
	}
}

// followWithinHost follows a redirect only to the same host and port, or from http to https on that
// host, so that credentials go nowhere else. It never lets a write become a GET.
func followWithinHost(next *http.Request, via []*http.Request) error {
	from, to := via[len(via)-1].URL, next.URL
	sameOrigin := from.Scheme == to.Scheme && from.Host == to.Host
	upgraded := from.Scheme == "http" && to.Scheme == "https" && from.Hostname() == to.Hostname()
	if len(via) > maxRedirects || next.Method != via[0].Method || !sameOrigin && !upgraded {
		return http.ErrUseLastResponse
	}
	return nil
}
