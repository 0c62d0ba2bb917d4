package kubeapi

import (
	"cmp"
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// loader turns settings into client-go's configuration.
type loader struct {
	settings
	env *runenv.Env
	// own is the settings that the task's options gave.
	own source
	// user is the chosen context's user, once the kubeconfig is loaded.
	user userEntry
}

// readerOf returns the reader for the path in a setting. Only the task's own options can name the controller's files.
func (l *loader) readerOf(setting string) *files.Reader {
	if l.own.Has(setting) {
		return l.env.Files
	}
	return l.env.Files.OnHost()
}

// load lays the other settings over the kubeconfig's, as kubernetes.core does.
func (l *loader) load(ctx context.Context) (*rest.Config, error) {
	config := new(rest.Config)
	if err := l.checkCredentialPairs(); err != nil && !l.env.OnlyReadsFiles {
		return nil, err
	}
	if !l.needsNoKubeconfig() && (l.kubeconfig != nil || !l.env.OnlyReadsFiles) {
		var err error
		if config, err = l.loadKubeconfig(ctx); clientcmd.IsEmptyConfig(err) {
			err = errors.New("there is none, or it has no current context with a cluster; set kubeconfig and context, host and api_key, or KUBECONFIG")
		}
		if err != nil && strings.Contains(err.Error(), "illegal base64 data") { // client-go does not always wrap the cause.
			err = fmt.Errorf("%w; each key that ends in -data takes base64", err)
		}
		if err == nil {
			err = files.CheckSize(ctx, config.CAFile, config.CertFile, config.KeyFile)
		}
		if err != nil {
			return nil, fmt.Errorf("reading the kubeconfig: %w", err)
		}
	}
	config.Host = cmp.Or(l.host, config.Host)
	if l.host != "" && !strings.Contains(l.host, "://") {
		config.Host = "https://" + l.host // client-go would send the credentials over plain HTTP.
	}
	if l.impersonateUser != "" || l.impersonateGroups != nil {
		config.Impersonate = rest.ImpersonationConfig{UserName: l.impersonateUser, Groups: l.impersonateGroups}
	}
	return config, errors.Join(l.setCredentials(ctx, config), l.setTrust(ctx, config), l.setProxy(config))
}

// setCredentials replaces all of the kubeconfig's credentials if the settings have any. Otherwise the server
// would prefer the kubeconfig's certificate to the task's token.
func (l *loader) setCredentials(ctx context.Context, config *rest.Config) (err error) {
	if l.apiKey == "" && l.username == "" && l.clientCert == "" {
		return nil
	}
	config.BearerToken, config.BearerTokenFile, config.Username, config.Password = strings.TrimSpace(l.apiKey), "", "", ""
	config.ExecProvider, config.AuthProvider = nil, nil
	config.CertFile, config.KeyFile, config.CertData, config.KeyData = "", "", nil, nil
	if l.apiKey == "" {
		config.Username, config.Password = l.username, l.password
	}
	if l.clientCert == "" {
		return nil
	}
	config.CertData, err = l.readFile(ctx, "client_cert", l.clientCert)
	config.KeyData = config.CertData
	if err == nil && l.clientKey != "" {
		config.KeyData, err = l.readFile(ctx, "client_key", l.clientKey)
	}
	return err
}

func (l *loader) setTrust(ctx context.Context, config *rest.Config) (err error) {
	if l.verify != nil {
		config.Insecure = !*l.verify
	} else if l.caCert != "" {
		config.Insecure = false
	}
	switch {
	case config.Insecure && l.verify != nil: // client-go refuses authorities that it is not to check against.
		config.CAFile, config.CAData = "", nil
	case l.caCert != "":
		config.CAFile = ""
		config.CAData, err = l.readFile(ctx, "ca_cert", l.caCert)
	}
	return err
}

func (l *loader) readFile(ctx context.Context, setting, path string) ([]byte, error) {
	_, data, err := l.readerOf(setting).Open(ctx, path)
	if err == nil {
		data, err = value.Decode(data)
	}
	if block, _ := pem.Decode(data); err == nil && block == nil {
		err = errors.New("the file is not in PEM form")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	return data, nil
}
