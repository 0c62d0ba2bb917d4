package kubeapi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"tenon/shared/base/files"
	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// openShiftKubeconfig is the default of openshift-ansible's modules. It wins over KUBECONFIG, so that
// a task that is ported from them still reaches the same cluster.
var openShiftKubeconfig = "/etc/origin/master/admin.kubeconfig"

// loadKubeconfig finds the kubeconfig, and returns the settings of one context.
func (l *loader) loadKubeconfig(ctx context.Context) (*rest.Config, error) {
	given, overrides := l.kubeconfig, &clientcmd.ConfigOverrides{CurrentContext: l.context}
	if _, err := os.Stat(openShiftKubeconfig); given == nil && !errors.Is(err, fs.ErrNotExist) {
		given = openShiftKubeconfig
	}
	if given == nil {
		rules := clientcmd.NewDefaultClientConfigLoadingRules()
		rules.MigrationRules = nil // Migration would write in the user's home directory.
		if err := files.CheckSize(ctx, rules.Precedence...); err != nil {
			return nil, err
		}
		return l.useContext(clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides))
	}
	reader := l.readerOf("kubeconfig")
	var config *api.Config
	var err error
	if mapping, isMapping := given.(*value.Map); isMapping {
		maskCredentials(mapping, l.env.Secrets)
		config, err = clientcmd.Load(value.JSON(mapping))
	} else if paths, isText := given.(string); !isText || strings.Contains(paths, "\n") || isEncodedMapping(paths) {
		err = errors.New("kubeconfig takes a path or a mapping; pass a file's content through from_yaml")
	} else {
		config, err = readKubeconfigs(ctx, reader, paths)
	}
	if err == nil && reader.Disk != nil {
		err = embedFiles(ctx, reader, config, cmp.Or(l.context, config.CurrentContext))
	}
	if err != nil {
		return nil, err
	}
	// The deferred loader is not used here: given an empty file, it falls back to the pod's own cluster.
	return l.useContext(clientcmd.NewNonInteractiveClientConfig(*config, "", overrides, nil))
}

// useContext returns the settings of the chosen context, and notes where its user is written.
func (l *loader) useContext(kubeconfig clientcmd.ClientConfig) (*rest.Config, error) {
	config, err := kubeconfig.ClientConfig()
	hasInvalidProxy := err != nil && strings.Contains(err.Error(), "invalid 'proxy-url'")
	if err != nil && !hasInvalidProxy && !clientcmd.IsEmptyConfig(err) {
		return nil, err
	}
	whole, _ := kubeconfig.RawConfig() // It is already loaded, and ClientConfig has reported any error.
	name := cmp.Or(l.context, whole.CurrentContext)
	chosen := cmp.Or(whole.Contexts[name], api.NewContext())
	if hasInvalidProxy { // client-go's error quotes the URL, with any password in it.
		return nil, fmt.Errorf("the proxy-url of cluster %q is not a valid URL; start it with http://, https:// or socks5://, "+
			"and percent-encode the special characters in its user and password", chosen.Cluster)
	}
	if err != nil && chosen.Cluster != "" && whole.Clusters[chosen.Cluster] == nil {
		return nil, fmt.Errorf("context %q: %w", name, option.Unknown("cluster", chosen.Cluster, slices.Sorted(maps.Keys(whole.Clusters))))
	}
	l.user.name = chosen.AuthInfo
	if user := whole.AuthInfos[l.user.name]; user != nil && l.readerOf("kubeconfig").Disk == nil {
		l.user.path = user.LocationOfOrigin
	}
	return config, err
}

// isEncodedMapping tells whether text is a kubeconfig in base64. Taken for a path, it would be quoted whole in an error.
func isEncodedMapping(text string) bool {
	decoded, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(text)) // What comes before an error is enough.
	return bytes.Contains(decoded, []byte("clusters")) || bytes.Contains(decoded, []byte("users"))
}

// maskCredentials hides what a kubeconfig's users sign in with, before a parser can quote it.
func maskCredentials(kubeconfig *value.Map, secrets *mask.Secrets) {
	for _, entry := range kubeconfig.Maps("users") {
		user := entry.Map("user")
		secrets.Add([]any{user.Get("token"), user.Get("password"), user.Get("client-key-data")})
		for _, key := range providerSecrets {
			secrets.Add(user.Map("auth-provider").Map("config").Get(key))
		}
	}
}

// readKubeconfigs reads a path or, if there is no such file, a list of them. If several files define
// the same cluster, user or context, the first wins.
func readKubeconfigs(ctx context.Context, reader *files.Reader, paths string) (*api.Config, error) {
	merged, err := readKubeconfig(ctx, reader, paths)
	if !errors.Is(err, fs.ErrNotExist) || len(filepath.SplitList(paths)) < 2 {
		return merged, err
	}
	merged = api.NewConfig()
	for _, path := range slices.Backward(filepath.SplitList(paths)) {
		if path == "" {
			continue
		}
		config, err := readKubeconfig(ctx, reader, path)
		if err != nil {
			return nil, err
		}
		maps.Copy(merged.Clusters, config.Clusters)
		maps.Copy(merged.AuthInfos, config.AuthInfos)
		maps.Copy(merged.Contexts, config.Contexts)
		merged.CurrentContext = cmp.Or(config.CurrentContext, merged.CurrentContext)
	}
	return merged, nil
}

// readKubeconfig reads one file as client-go does, but with Tenon's limit on its size.
func readKubeconfig(ctx context.Context, reader *files.Reader, path string) (*api.Config, error) {
	location, err := reader.Locate(path)
	if err != nil {
		return nil, err
	} else if !location.IsLocal() {
		return nil, fmt.Errorf("%s is not a path on this host", location)
	}
	data, err := reader.Read(ctx, location)
	if errors.Is(err, fs.ErrNotExist) && reader.Disk != nil {
		err = fmt.Errorf("%w; for one on the target, set the variable %sKUBECONFIG in the task's environment", err, variablePrefix)
	}
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.Load(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	for _, cluster := range config.Clusters {
		cluster.LocationOfOrigin = string(location)
	}
	for _, user := range config.AuthInfos {
		user.LocationOfOrigin = string(location)
	}
	return config, clientcmd.ResolveLocalPaths(config)
}

// embedFiles puts the files that one context names into the kubeconfig, since client-go reads only this host's.
func embedFiles(ctx context.Context, reader *files.Reader, config *api.Config, contextName string) error {
	var problems []error
	embed := func(path *string, data *[]byte) {
		if *path != "" {
			_, content, err := reader.Open(ctx, *path)
			*path, *data, problems = "", content, append(problems, err)
		}
	}
	chosen := cmp.Or(config.Contexts[contextName], api.NewContext())
	if cluster := config.Clusters[chosen.Cluster]; cluster != nil {
		embed(&cluster.CertificateAuthority, &cluster.CertificateAuthorityData)
	}
	if user := config.AuthInfos[chosen.AuthInfo]; user != nil {
		var token []byte
		embed(&user.ClientCertificate, &user.ClientCertificateData)
		embed(&user.ClientKey, &user.ClientKeyData)
		embed(&user.TokenFile, &token)
		user.Token = cmp.Or(strings.TrimSpace(string(token)), user.Token)
		if provider := user.AuthProvider; provider != nil && provider.Config[authorityKey] != "" && provider.Config[authorityDataKey] == "" {
			path, authority := provider.Config[authorityKey], []byte(nil)
			embed(&path, &authority)
			provider.Config[authorityKey], provider.Config[authorityDataKey] = "", base64.StdEncoding.EncodeToString(authority)
		}
	}
	return errors.Join(problems...)
}
