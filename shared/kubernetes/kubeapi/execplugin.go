package kubeapi

import (
	"context"
	"net/http"

	"k8s.io/client-go/rest"
)

// runExecPlugin has client-go fetch and keep the plugin's credentials, by a request that goes nowhere. If the first
// real requests did that, each of them and each retry would run a failing plugin again.
func runExecPlugin(ctx context.Context, config *rest.Config, server string) error {
	plain := rest.CopyConfig(config)
	plain.WrapTransport = nil
	authenticated, err := rest.HTTPWrappersForConfig(plain, nowhere{})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, server, nil)
	if err != nil {
		return err
	}
	response, err := authenticated.RoundTrip(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// nowhere answers every request with an empty success, and sends nothing.
type nowhere struct{}

func (nowhere) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
}
