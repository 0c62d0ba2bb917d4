package ocsecret

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/placeholder"
	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
)

var secretLookup = module.Lookup{
	Name: "secret", Summary: "Read one value of a Kubernetes or OpenShift secret", Terms: []string{"name", "key"}, New: newValueTask,
	Description: "Reads what the cluster holds now, in check mode too. It fails if there is no such secret or key.",
	Example:     "lookup('tenon.cloud.secret', 'database', 'password', namespace='shop')",
}

// valueTask reads one value of a secret.
type valueTask struct {
	connection    kubeapi.Connector
	secret        kubeapi.Ref
	key, encoding string

	client *kubeapi.Client
}

func newValueTask() engine.Task {
	return &valueTask{connection: new(kubeapi.Connection), secret: kubeapi.Ref{Kind: kubeapi.Secret}}
}

func (t *valueTask) Options() option.Set {
	return append(option.Set{
		{Name: "name", Into: &t.secret.Name, Required: true, Help: "The secret's name."},
		{Name: "key", Into: &t.key, Required: true, Help: "The key whose value is read."},
		{Name: "namespace", Into: &t.secret.Namespace, Default: "default", Help: "The object's namespace, whatever the context's is."},
		{Name: "encoding", Into: &t.encoding, Default: "text", Choices: []string{"text", "base64"}, Help: "The form of the result. Only UTF-8 can be text."},
	}, t.connection.Options().Without("debug")...)
}

func (t *valueTask) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if err := errors.Join(kubeapi.CheckName("name", t.secret.Name), kubeapi.CheckName("namespace", t.secret.Namespace)); err != nil {
		return err
	}
	t.client, err = t.connection.Connect(ctx, run.Env, run.Args)
	return err
}

func (t *valueTask) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, _ error) {
	secret, err := t.client.Get(ctx, t.secret)
	if err != nil {
		return plan, err
	} else if secret == nil {
		run.Return(module.LookupKey, placeholder.Text(t.secret.Name, t.key)) // Salt's test mode goes on with this.
		return engine.Plan{Missing: fmt.Errorf("there is no %s", t.secret)}, nil
	}
	data := dataobject.DataOf(secret)
	content, found := data[t.key]
	run.Secrets.AddForFront(content)
	switch {
	case !found:
		return plan, fmt.Errorf("%s: %w", t.secret, option.Unknown("key", t.key, slices.Collect(maps.Keys(data))))
	case t.encoding == "base64":
		content = base64.StdEncoding.EncodeToString([]byte(content))
	case !utf8.ValidString(content):
		return plan, fmt.Errorf("key %s of %s is not UTF-8 text; set encoding to base64", t.key, t.secret)
	}
	run.Return(module.LookupKey, mask.Verbatim{Value: content})
	return plan, nil
}
