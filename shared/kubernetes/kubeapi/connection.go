package kubeapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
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

// Connector declares the options that name a cluster, and connects to that cluster.
type Connector interface {
	Options() option.Set
	Connect(ctx context.Context, env *runenv.Env) (*Client, error)
}

// Connection is the Connector for a real cluster.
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
			Help: "The path of a kubeconfig. By default `" + openShiftKubeconfig + "` if it exists, else `KUBECONFIG` or " +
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

// Cluster is an API server, and an HTTP client that authenticates to it.
type Cluster struct {
	// Server is the URL, without a final slash.
	Server string
	HTTP   *http.Client
}

// Connect returns a client for one task. Tasks with the same options share one reading of the
// kubeconfig, and their connections.
func (c *Connection) Connect(ctx context.Context, env *runenv.Env) (*Client, error) {
	if c.timeout < 0 {
		return nil, fmt.Errorf("option api_timeout: expected a number of seconds, got %v", c.timeout)
	}
	shared, err := runenv.Share(ctx, env, clusterKey{c.kubeconfig, c.context, c.timeout}, func() (Cluster, error) {
		// client-go's file reads cannot be cancelled, and a file may be a pipe that never ends.
		return parallel.Await(ctx, func() (Cluster, error) { return c.connect(ctx, env) })
	})
	if err != nil {
		return nil, err
	}
	return c.ClientFor(shared), nil
}

// ClientFor returns a client for a cluster that is already connected.
func (c *Connection) ClientFor(cluster Cluster) *Client {
	return &Client{cluster: cluster, debug: c.debug}
}

func (c *Connection) connect(ctx context.Context, env *runenv.Env) (Cluster, error) {
	config, err := loadKubeconfig(ctx, env.Files, c.kubeconfig, c.context)
	if clientcmd.IsEmptyConfig(err) {
		err = errors.New("there is none, or it has no current context with a cluster; set kubeconfig and context, or KUBECONFIG")
	}
	if err == nil {
		err = files.CheckSize(ctx, config.CAFile, config.CertFile, config.KeyFile)
	}
	if err != nil {
		return Cluster{}, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	env.Secrets.Add([]any{config.BearerToken, config.Password})
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return Cluster{}, fmt.Errorf("reading the kubeconfig's server: %w", err)
	}
	server.User = nil
	authenticated, err := rest.TransportFor(config)
	if err != nil {
		return Cluster{}, fmt.Errorf("reading the kubeconfig's credentials for %s: %w", server, err)
	}
	client := transport.NewClient(authenticated, time.Duration(c.timeout*float64(time.Second)))
	return Cluster{strings.TrimSuffix(server.String(), "/"), client}, nil
}
