package auth

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/gophercloud/gophercloud/v2"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// placeholderEndpoint is the base of the URLs that gophercloud builds. Only their paths and queries
// are used, because a new sign-in can change the service's address.
const placeholderEndpoint = "https://service.invalid/"

// Gophercloud returns a client for gophercloud's packages. Its requests go through Do, and so have
// the session's token, the gate and the retries. A failed request gives Do's error.
func (s *Service) Gophercloud() *gophercloud.ServiceClient {
	return &gophercloud.ServiceClient{
		Type: s.serviceType, Endpoint: placeholderEndpoint,
		ProviderClient: &gophercloud.ProviderClient{
			HTTPClient: http.Client{Transport: gophercloudTransport{s}},
			// This hook sees every error. It retries nothing, and only removes the placeholder URL.
			RetryFunc: func(_ context.Context, _, _ string, _ *gophercloud.RequestOpts, err error, _ uint) error {
				if failure, ok := errors.AsType[*url.Error](err); ok {
					return failure.Err
				}
				return err
			},
		},
	}
}

type gophercloudTransport struct{ service *Service }

func (g gophercloudTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	body, err := readJSON(request.Body)
	if err != nil {
		return nil, err
	}
	header := request.Header.Clone()
	header.Del("User-Agent")
	reply, err := g.service.Do(request.Context(), transport.Request{
		Method: request.Method, URL: request.URL.RequestURI(), Header: header, Body: body,
	})
	if err == nil && (request.Method == http.MethodGet || len(reply.Body) > 0) {
		_, err = reply.Map() // gophercloud has no limits, and its errors could quote a damaged reply.
	}
	if err != nil {
		return nil, err
	}
	if reply.Status == http.StatusNonAuthoritativeInfo {
		reply.Status = http.StatusOK // A proxy may send this for any success, and gophercloud would refuse it.
	}
	reply.Header.Set("Content-Type", "application/json")
	return &http.Response{
		StatusCode: reply.Status, Header: reply.Header, Body: io.NopCloser(bytes.NewReader(reply.Body)), Request: request,
	}, nil
}

// readJSON decodes a request's body, so that it is sent in the spelling that the masks know.
func readJSON(body io.ReadCloser) (any, error) {
	if body == nil {
		return nil, nil
	}
	defer body.Close()
	data, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	return value.ParseJSON(data)
}
