// Package kubeapi is a small client of the Kubernetes API, for objects that live in a namespace.
package kubeapi

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"tenon/shared/base/files"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
)

// oldDefault is where openshift-ansible's modules looked. It comes first, so that a task that is
// moved over never switches cluster.
var oldDefault = "/etc/origin/master/admin.kubeconfig"

// Connection is the options that every Kubernetes task shares.
type Connection struct {
	kubeconfig, context string
	timeout             float64
	debug               bool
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

// clusterKey is equal for tasks that can share their connections.
type clusterKey struct {
	kubeconfig, context string
	timeout             float64
}

// cluster is an API server, and the client that is authenticated to it.
type cluster struct {
	server string
	http   *http.Client
}

// Connect reads the kubeconfig, unless another task has read the same one.
func (c *Connection) Connect(ctx context.Context, env *runenv.Env) (*Client, error) {
	if c.timeout < 0 {
		return nil, fmt.Errorf("option api_timeout: expected a number of seconds, got %v", c.timeout)
	}
	shared, err := runenv.Share(env, clusterKey{c.kubeconfig, c.context, c.timeout}, func() (cluster, error) {
		// client-go reads files with no context, and one of them may be a pipe that never ends.
		return parallel.Await(ctx, func() (cluster, error) { return c.connect(ctx, env) })
	})
	if err != nil {
		return nil, err
	}
	return &Client{cluster: shared, debug: c.debug}, nil
}

func (c *Connection) connect(ctx context.Context, env *runenv.Env) (cluster, error) {
	config, err := c.load(ctx, env)
	if clientcmd.IsEmptyConfig(err) {
		err = errors.New("there is none, or it has no current context with a cluster; set kubeconfig and context, or KUBECONFIG")
	}
	if err == nil {
		err = files.CheckSize(ctx, config.CAFile, config.CertFile, config.KeyFile)
	}
	if err != nil {
		return cluster{}, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	env.Secrets.Add([]any{config.BearerToken, config.Password})
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return cluster{}, fmt.Errorf("reading the kubeconfig's server: %w", err)
	}
	server.User = nil
	authenticated, err := rest.TransportFor(config)
	if err != nil {
		return cluster{}, fmt.Errorf("reading the kubeconfig's credentials for %s: %w", server, err)
	}
	client := transport.NewClient(authenticated, time.Duration(c.timeout*float64(time.Second)))
	return cluster{strings.TrimSuffix(server.String(), "/"), client}, nil
}

func (c *Connection) load(ctx context.Context, env *runenv.Env) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.MigrationRules = nil // They would write in the user's home.
	if c.kubeconfig != "" {
		if strings.Contains(c.kubeconfig, "\n") || strings.HasPrefix(c.kubeconfig, "{") {
			return nil, errors.New("kubeconfig takes a path, not the file's content")
		}
		location, err := env.Files.Locate(c.kubeconfig)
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
		if err := files.CheckSize(ctx, rules.Precedence...); err != nil {
			return nil, err
		}
		return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides).ClientConfig()
	}
	// The deferred loader would take an empty file as a reason to use the pod's own cluster.
	file, err := readKubeconfig(ctx, rules.ExplicitPath)
	if err != nil {
		return nil, err
	}
	return clientcmd.NewNonInteractiveClientConfig(*file, "", overrides, nil).ClientConfig()
}
