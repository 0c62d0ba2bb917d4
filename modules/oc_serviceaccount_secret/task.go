package ocserviceaccountsecret

import (
	"cmp"
	"context"
	"errors"

	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// The values of the option state.
const (
	statePresent = "present"
	stateAbsent  = "absent"
	stateList    = "list"
)

// The values of the option for.
const (
	useMount = "mount"
	usePull  = "pull"
)

type task struct {
	connection              kubeapi.Connector
	account                 kubeapi.Ref
	secret, state, saltName string
	uses                    []string

	client *kubeapi.Client
}

func (t *task) Options() option.Set {
	return append(option.Set{
		{Name: "service_account", Into: &t.account.Name, AlsoFor: option.EveryState, Help: "The service account's name. Required."},
		{Name: "namespace", Into: &t.account.Namespace, Required: true, AlsoFor: option.EveryState, Help: "The namespace of the account and the secret."},
		{Name: "secret", Into: &t.secret, AlsoFor: []string{stateAbsent}, Help: "The secret's name. Required, except with `state: list`."},
		{
			Name: "for", Into: &t.uses, Default: []any{useMount}, Choices: []string{useMount, usePull}, AlsoFor: []string{stateAbsent},
			Help: "What the link is for. Only the lists named here are added to, or removed from.",
		},
		{
			Name: "state", Into: &t.state, Default: statePresent, Choices: []string{statePresent, stateAbsent, stateList},
			Help: "Whether the link should exist, or `list` to read the account's links.",
		},
	}, t.connection.Options()...)
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	t.account.Kind = kubeapi.ServiceAccount
	if t.state == stateList {
		t.account.Name = cmp.Or(t.account.Name, t.saltName)
	} else {
		t.secret = cmp.Or(t.secret, t.saltName)
	}
	if err := t.validate(); err != nil {
		return err
	}
	t.client, err = t.connection.Connect(ctx, run.Env, run.Args)
	return err
}

func (t *task) Guess(_ context.Context, run *engine.Run, worst engine.Plan, _ []string) (engine.Plan, error) {
	if t.state == stateList {
		return engine.Unread(run, worst, "module_results"), nil
	}
	return worst, nil
}

func (t *task) validate() error {
	if len(t.uses) == 0 {
		return errors.New("option for: the list is empty; give mount, pull or both")
	}
	problems := []error{kubeapi.CheckName("service_account", t.account.Name), kubeapi.CheckName("namespace", t.account.Namespace)}
	if t.state != stateList {
		problems = append(problems, kubeapi.CheckName("secret", t.secret))
	}
	return errors.Join(problems...)
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	current, err := t.client.Get(ctx, t.account)
	if err != nil {
		return engine.Plan{}, err
	}
	t.returnAccount(run, current)
	if t.state == stateList {
		return t.planList(current), nil
	}
	return t.planLinks(run, current), nil
}

// returnAccount puts the account's links in the task's result. The account is nil if there is none.
func (t *task) returnAccount(run *engine.Run, account *kubeapi.Object) {
	var secrets, imagePullSecrets kubeapi.SecretLinks
	if account != nil {
		secrets, imagePullSecrets = account.Secrets, account.ImagePullSecrets
	}
	results := t.client.ModuleResults(t.account, secrets.Documents(), account != nil)
	results.Set("image_pull_secrets", imagePullSecrets.Documents())
	run.Return("module_results", results)
	run.Return("state", t.state)
}
