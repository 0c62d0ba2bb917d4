package kubeapi

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"
	"k8s.io/client-go/rest"

	"tenon/shared/base/option"
)

// proxyHeaders is the option proxy_headers.
type proxyHeaders struct{ login string }

func (h *proxyHeaders) Options() option.Set {
	return option.Set{{Name: "proxy_basic_auth", Into: &h.login, Secret: true, Help: "`USER:PASSWORD` for `proxy`."}}
}

func (s *settings) setProxy(config *rest.Config) error {
	if s.proxy != "" {
		address, err := url.Parse(s.proxy)
		if err != nil || address.Host == "" {
			return errors.New("proxy: expected a URL, such as http://proxy.example.org:3128")
		}
		if user, password, found := strings.Cut(s.proxyHeaders.login, ":"); found {
			address.User = url.UserPassword(user, password)
		} else if s.proxyHeaders.login != "" {
			return errors.New("proxy_headers: proxy_basic_auth has no colon; expected USER:PASSWORD")
		}
		config.Proxy = http.ProxyURL(address)
	}
	if server, err := url.Parse(config.Host); err == nil && isExempt(server, s.noProxy) {
		config.Proxy = http.ProxyURL(nil)
	}
	return nil
}

// isExempt tells whether no_proxy covers a server. Go's rules exempt a loopback address even if it is not listed.
func isExempt(server *url.URL, noProxy string) bool {
	usesProxy := func(exempt string) bool {
		address, _ := (&httpproxy.Config{HTTPProxy: "proxy", HTTPSProxy: "proxy", NoProxy: exempt}).ProxyFunc()(server)
		return address != nil
	}
	listed := strings.Fields(strings.ReplaceAll(noProxy, ",", " "))
	return usesProxy("") && !usesProxy(noProxy) || slices.Contains(listed, server.Hostname()) || slices.Contains(listed, "*")
}
