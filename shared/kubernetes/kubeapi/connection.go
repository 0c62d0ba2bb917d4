package kubeapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Connector declares the options that name a cluster, and connects to that cluster.
type Connector interface {
	Options() option.Set
	// Connect takes the task's arguments, which Bind has already checked.
	Connect(ctx context.Context, env *runenv.Env, args *value.Map) (*Client, error)
}

// Connection is the Connector for a real cluster.
type Connection struct {
	timeout float64
	debug   bool
}

// Options declares the ways to name a cluster.
func (c *Connection) Options() option.Set {
	return append(new(settings).Options(), option.Set{
		{Name: "api_timeout", Into: &c.timeout, Help: "Seconds to wait for the answer to one request."},
		{Name: "debug", Into: &c.debug, Default: false, Help: "List the requests, without their bodies, in `module_results.requests`."},
	}...).ForEveryState()
}

// clusterKey is equal for tasks that can share their connections.
type clusterKey struct {
	settings string
	timeout  float64
}

// Cluster is an API server, and an HTTP client that authenticates to it.
type Cluster struct {
	// Server is the URL, without a final slash.
	Server string
	HTTP   *http.Client
}

// Connect returns a client for one task. Tasks with the same settings share one reading of the
// kubeconfig, and their connections.
func (c *Connection) Connect(ctx context.Context, env *runenv.Env, args *value.Map) (*Client, error) {
	own := readSource("the task's options", args.Get)
	for _, o := range new(settings).Options().Only("api_key", "username", "password", "client_cert", "client_key", "impersonate_user") {
		if slices.ContainsFunc(o.Names(), func(name string) bool { return args.Get(name) == "" }) {
			return nil, fmt.Errorf("option %s is empty, so the task would run as another user; give it a value, or leave it out", o.Name)
		}
	}
	merged, err := withOtherSources(env, own)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"kubeconfig", "context", "host"} {
		if args.Get(name) == "" {
			env.Warn("Option %s is empty, so it counts as not given; check that this is the cluster that you mean.", name)
		}
	}
	shared, err := runenv.Share(ctx, env, clusterKey{string(value.JSON(merged.Map)), c.timeout}, func() (Cluster, error) {
		l := &loader{env: env, own: own}
		if err := l.Options().Bind(merged.Map, env.Secrets); err != nil {
			return Cluster{}, fmt.Errorf("reading the %s* variables and the other settings: %w", variablePrefix, err)
		}
		// client-go's file reads cannot be cancelled, and a file may be a pipe that never ends.
		return parallel.Await(ctx, func() (Cluster, error) { return c.connect(ctx, l) })
	})
	if err != nil {
		return nil, err
	}
	// The token is refreshed outside the shared call above. A signal abandons that call, which could lose the
	// new tokens, and its failure would be cached for every task.
	if signing, isOIDC := shared.HTTP.Transport.(withIDToken); isOIDC {
		if _, err := signing.user.idToken(ctx); err != nil {
			return nil, fmt.Errorf("reading the kubeconfig's credentials for %s: %w", shared.Server, err)
		}
	}
	return c.ClientFor(shared, env), nil
}

// ClientFor returns a client for a cluster that is already connected.
func (c *Connection) ClientFor(cluster Cluster, env *runenv.Env) *Client {
	return &Client{cluster: cluster, debug: c.debug, env: env}
}

func (c *Connection) connect(ctx context.Context, l *loader) (Cluster, error) {
	config, err := l.load(ctx)
	if l.env.OnlyReadsFiles {
		return Cluster{}, runenv.ErrOnlyFiles
	} else if err != nil {
		return Cluster{}, err
	}
	l.env.Secrets.Add([]any{config.BearerToken, config.Password})
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil { // client-go's error quotes the address, with any password in it.
		return Cluster{}, errors.New("the API server's address is not a valid URL, such as https://api.example.org:6443; " +
			"correct host, or the kubeconfig's server")
	}
	server.User = nil
	timeout := time.Duration(c.timeout * float64(time.Second))
	user := l.takeOIDCUser(config, timeout)
	authenticated, err := rest.TransportFor(config)
	if err == nil && config.ExecProvider != nil {
		err = runExecPlugin(ctx, config, server.String())
	}
	if err != nil {
		return Cluster{}, fmt.Errorf("reading the kubeconfig's credentials for %s: %w", server, err)
	}
	client := transport.NewClient(authenticated, timeout)
	if user != nil {
		client.Transport = withIDToken{user, client.Transport}
	}
	return Cluster{strings.TrimSuffix(server.String(), "/"), client}, nil
}
