package kubeapi

import (
	"context"
	"fmt"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"tenon/shared/base/files"
)

// readKubeconfig does what clientcmd's loader does with one file, but within Tenon's limits.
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
