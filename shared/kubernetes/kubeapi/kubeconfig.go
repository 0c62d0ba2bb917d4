package kubeapi

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"tenon/shared/base/files"
)

// openShiftKubeconfig is the default of openshift-ansible's modules. It wins over KUBECONFIG, so that
// a task that is ported from them still reaches the same cluster.
var openShiftKubeconfig = "/etc/origin/master/admin.kubeconfig"

// loadKubeconfig finds the kubeconfig and returns the settings of one context. An empty path or
// contextName means the default.
func loadKubeconfig(ctx context.Context, reader *files.Reader, path, contextName string) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.MigrationRules = nil // Migration would write in the user's home directory.
	if path != "" {
		if strings.Contains(path, "\n") || strings.HasPrefix(path, "{") {
			return nil, errors.New("kubeconfig takes a path, not the file's content")
		}
		location, err := reader.Locate(path)
		if err != nil {
			return nil, err
		} else if !location.IsLocal() {
			return nil, fmt.Errorf("%s is not a path on this host", location)
		}
		rules.ExplicitPath = string(location)
	} else if _, err := os.Stat(openShiftKubeconfig); !errors.Is(err, fs.ErrNotExist) {
		rules.ExplicitPath = openShiftKubeconfig
	}
	overrides := &clientcmd.ConfigOverrides{CurrentContext: contextName}
	if rules.ExplicitPath == "" {
		if err := files.CheckSize(ctx, rules.Precedence...); err != nil {
			return nil, err
		}
		return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides).ClientConfig()
	}
	// The deferred loader is not used here: given an empty file, it falls back to the pod's own cluster.
	file, err := readKubeconfig(ctx, rules.ExplicitPath)
	if err != nil {
		return nil, err
	}
	return clientcmd.NewNonInteractiveClientConfig(*file, "", overrides, nil).ClientConfig()
}

// readKubeconfig reads one file as client-go does, but with Tenon's limit on its size.
func readKubeconfig(ctx context.Context, path string) (*api.Config, error) {
	data, err := files.ReadFile(ctx, path)
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.Load(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, cluster := range config.Clusters {
		cluster.LocationOfOrigin = path
	}
	for _, user := range config.AuthInfos {
		user.LocationOfOrigin = path
	}
	return config, clientcmd.ResolveLocalPaths(config)
}
