// Package kubeapi is a small client of the Kubernetes API, for objects that live in a namespace.
package kubeapi

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"tenon/shared/base/files"
	"tenon/shared/base/option"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
)

// oldDefault is where openshift-ansible's modules looked. It comes first, so that a task that is
// moved over never switches cluster.
var oldDefault = "/etc/origin/master/admin.kubeconfig"

// Connection is the options that every Kubernetes task shares.
type Connection struct {
	kubeconfig, context string
	timeout             float64
	debug               bool

	client *Client
}

// Options declares the ways to name a cluster.
func (c *Connection) Options() option.Set {
	return option.Set{
		{
			Name: "kubeconfig", Into: &c.kubeconfig,
			Help: "The path of a kubeconfig. By default `" + oldDefault + "` if it exists, else `KUBECONFIG` or " +
				"`~/.kube/config`, else the pod's service account.",
		},
		{Name: "context", Into: &c.context, Help: "The kubeconfig's context to use, instead of its current one."},
		{Name: "api_timeout", Into: &c.timeout, Help: "Seconds to wait for the answer to one request."},
		{Name: "debug", Into: &c.debug, Default: false, Help: "List the requests, without their bodies, in `module_results.requests`."},
	}
}

// Connect reads the kubeconfig. A second call returns the same client.
func (c *Connection) Connect(run *engine.Run) (*Client, error) {
	if c.client != nil {
		return c.client, nil
	}
	if c.timeout < 0 {
		return nil, fmt.Errorf("option api_timeout: expected a number of seconds, got %v", c.timeout)
	}
	config, err := c.load(run)
	if clientcmd.IsEmptyConfig(err) {
		err = errors.New("there is none, or it has no current context with a cluster; set kubeconfig and context, or KUBECONFIG")
	}
	if err == nil {
		err = files.CheckSize(config.CAFile, config.CertFile, config.KeyFile)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	run.Secrets.Add([]any{config.BearerToken, config.Password})
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig's server: %w", err)
	}
	server.User = nil
	authenticated, err := rest.TransportFor(config)
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig's credentials for %s: %w", server, err)
	}
	client := transport.NewClient(authenticated, time.Duration(c.timeout*float64(time.Second)))
	c.client = &Client{server: strings.TrimSuffix(server.String(), "/"), http: client, debug: c.debug}
	return c.client, nil
}

func (c *Connection) load(run *engine.Run) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.MigrationRules = nil // They would write in the user's home.
	if c.kubeconfig != "" {
		if strings.Contains(c.kubeconfig, "\n") || strings.HasPrefix(c.kubeconfig, "{") {
			return nil, errors.New("kubeconfig takes a path, not the file's content")
		}
		location, err := run.Files.Locate(c.kubeconfig)
		if err != nil {
			return nil, err
		} else if !location.IsLocal() {
			return nil, fmt.Errorf("%s is not a path on this host", location)
		}
		rules.ExplicitPath = string(location)
	} else if _, err := os.Stat(oldDefault); !errors.Is(err, fs.ErrNotExist) {
		rules.ExplicitPath = oldDefault
	}
	overrides := &clientcmd.ConfigOverrides{CurrentContext: c.context}
	if rules.ExplicitPath == "" {
		if err := files.CheckSize(rules.Precedence...); err != nil {
			return nil, err
		}
		return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides).ClientConfig()
	}
	// The deferred loader would take an empty file as a reason to use the pod's own cluster.
	file, err := readKubeconfig(rules.ExplicitPath)
	if err != nil {
		return nil, err
	}
	return clientcmd.NewNonInteractiveClientConfig(*file, "", overrides, nil).ClientConfig()
}
