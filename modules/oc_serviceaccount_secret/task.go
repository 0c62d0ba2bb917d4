package ocserviceaccountsecret

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// fields maps each use of a secret to the account's list for it.
var fields = map[string]string{"mount": "secrets", "pull": "imagePullSecrets"}

type task struct {
	connection              kubeapi.Connection
	account                 kubeapi.Ref
	secret, state, saltName string
	uses                    []string

	client *kubeapi.Client
}

func (t *task) Options() option.Set {
	return append(option.Set{
		{Name: "service_account", Into: &t.account.Name, Help: "The service account's name. Required."},
		{Name: "namespace", Into: &t.account.Namespace, Required: true, Help: "The namespace of the account and the secret."},
		{Name: "secret", Into: &t.secret, Help: "The secret's name. Required, except with `state: list`."},
		{
			Name: "for", Into: &t.uses, Default: []any{"mount"}, Choices: []string{"mount", "pull"},
			Help: "What the link is for. Only the lists named here are added to, or removed from.",
		},
		{
			Name: "state", Into: &t.state, Default: "present", Choices: []string{"present", "absent", "list"},
			Help: "Whether the link should exist, or `list` to read the account's links.",
		},
	}, t.connection.Options()...)
}

// SaltOptions takes the name that Salt gives to every state.
func (t *task) SaltOptions() option.Set {
	return option.Set{{Name: "name", Into: &t.saltName, Help: "Stands in for `secret` in a state, and for `service_account` in `list`."}}
}

func (t *task) validate() error {
	var badSecret error
	if t.state == "list" {
		t.account.Name = cmp.Or(t.account.Name, t.saltName)
	} else {
		t.secret = cmp.Or(t.secret, t.saltName)
		badSecret = kubeapi.CheckName("secret", t.secret)
	}
	if len(t.uses) == 0 {
		return errors.New("option for: name mount, pull or both")
	}
	return errors.Join(kubeapi.CheckName("service_account", t.account.Name), kubeapi.CheckName("namespace", t.account.Namespace), badSecret)
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	t.account.Kind = "ServiceAccount"
	if err := t.validate(); err != nil {
		return err
	}
	t.client, err = t.connection.Connect(ctx, run.Env)
	return err
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	account, err := t.client.Get(ctx, t.account)
	if err != nil {
		return engine.Plan{}, err
	}
	report := func(account *value.Map) {
		results := t.client.Results(t.account, account.List("secrets"), account != nil)
		results.Set("image_pull_secrets", account.List("imagePullSecrets"))
		run.Return("module_results", results)
		run.Return("state", t.state)
	}
	report(account)
	plan, wanted := t.plan(account)
	if len(plan.Changes) > 0 {
		plan.DryRun = func(ctx context.Context) error { return t.client.TrySave(ctx, t.account, wanted) }
		plan.Apply = func(ctx context.Context) error {
			saved, err := t.client.Save(ctx, t.account, wanted)
			report(cmp.Or(saved, account))
			return err
		}
	}
	return plan, nil
}

// plan returns the differences, and the account without them.
func (t *task) plan(account *value.Map) (engine.Plan, *value.Map) {
	if t.state == "list" {
		state := "exists"
		if account == nil {
			state = "is absent"
		}
		return engine.Plan{Subject: t.account.String(), State: state}, nil
	}
	link := t.account.String() + " for " + strings.Join(t.uses, " and ")
	plan := engine.Plan{Subject: "Secret " + t.secret, Verb: "linked to " + link}
	plan.State = "is " + plan.Verb
	if t.state == "absent" {
		plan.State, plan.Verb = "is not "+plan.Verb, "unlinked from "+link
	} else if account == nil {
		plan.Missing = fmt.Errorf("there is no %s; create it first", t.account)
	}
	wanted := account.Clone()
	for _, use := range t.uses {
		old := wanted.Maps(fields[use])
		if links := t.relinked(old); len(links) != len(old) {
			wanted.Set(fields[use], value.ListOf(links))
			plan.Changes = append(plan.Changes, engine.Change{Field: fields[use], Old: names(old), New: names(links)})
		}
	}
	return plan, wanted
}

func (t *task) relinked(links []*value.Map) []*value.Map {
	isOurs := func(link *value.Map) bool { return link.Text("name") == t.secret }
	switch {
	case t.state == "absent":
		return slices.DeleteFunc(slices.Clone(links), isOurs)
	case slices.ContainsFunc(links, isOurs):
		return links
	default:
		return append(links, value.MapOf("name", t.secret))
	}
}

func names(links []*value.Map) []string {
	list := make([]string, len(links))
	for i, link := range links {
		list[i] = link.Text("name")
	}
	return list
}
