package files

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"

	"tenon/shared/base/transport"
)

// webClient follows redirects to any host, since its requests carry no token.
var webClient = sync.OnceValue(func() *http.Client {
	client := transport.NewClient(transport.WithTLS(nil), 0)
	client.CheckRedirect = nil
	return client
})

func readWeb(ctx context.Context, location Location) ([]byte, error) {
	reply, err := transport.Do(ctx, webClient(), transport.Request{
		Method: http.MethodGet, URL: string(location), Header: http.Header{"Accept": {"*/*"}},
	})
	if refusal, ok := errors.AsType[*transport.Refusal](err); ok {
		refusal.Reason = "" // The page may quote the URL, with its signature.
	} else if err != nil && mayHidePassword().MatchString(string(location)) { // The error quotes the host and the port.
		err = errors.New("the download failed; if the URL has a password, percent-encode its special characters")
	}
	return reply.Body, err
}

func (l Location) resolveOnWeb(reference string) (Location, error) {
	base, err := url.Parse(string(l))
	if err == nil {
		base, err = base.Parse(reference)
	}
	if err != nil {
		return "", transport.WhyInvalid(reference, err)
	}
	if base.Scheme != "http" && base.Scheme != "https" {
		return "", errors.New("a file from the web may only refer to the web, and not to a local file")
	}
	return onWeb(base)
}

// onWeb refuses a URL without a host, such as `http:x`, which would be taken for a path on this host.
func onWeb(address *url.URL) (Location, error) {
	if address.Host == "" {
		return "", errors.New("not a valid URL: it has no host")
	}
	return Location(address.String()), nil
}
