package ocserviceaccountsecret

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

func (t *task) planList(current *kubeapi.Object) engine.Plan {
	if current == nil {
		return engine.Plan{Subject: t.account.String(), State: "is absent"}
	}
	return engine.Plan{Subject: t.account.String(), State: "exists"}
}

// planLinks plans to link or unlink the secret. current is nil if the account does not exist.
func (t *task) planLinks(run *engine.Run, current *kubeapi.Object) engine.Plan {
	target := t.account.String() + " for " + strings.Join(t.uses, " and ")
	plan := engine.Plan{Subject: "Secret " + t.secret, State: "is linked to " + target, Verb: "linked to " + target}
	if t.state == stateAbsent {
		plan.State, plan.Verb = "is not linked to "+target, "unlinked from "+target
	}
	desired := kubeapi.NewObject(t.account)
	if current != nil {
		desired = current.Clone()
	} else if t.state == statePresent {
		plan.Missing = fmt.Errorf("there is no %s; create it first", t.account)
	}
	if plan.Changes = t.editLinks(desired); len(plan.Changes) == 0 {
		return plan
	}
	plan.DryRun = func(ctx context.Context) error { return t.client.DryRunSave(ctx, t.account, desired) }
	plan.Apply = func(ctx context.Context) error {
		saved, err := t.client.Save(ctx, t.account, desired)
		if err != nil {
			t.returnAccount(run, current) // With the option debug, this adds the failed request.
			return err
		}
		t.returnAccount(run, saved)
		return nil
	}
	return plan
}

// editLinks adds the secret to, or removes it from, each list that the task names. It returns what
// it changed.
func (t *task) editLinks(account *kubeapi.Object) []engine.Change {
	var changes []engine.Change
	isOurs := func(link kubeapi.SecretLink) bool { return link.Name == t.secret }
	for _, use := range t.uses {
		field, links := "secrets", &account.Secrets
		if use == usePull {
			field, links = "imagePullSecrets", &account.ImagePullSecrets
		}
		before := links.Names()
		if t.state == stateAbsent {
			*links = slices.DeleteFunc(*links, isOurs)
		} else if !slices.ContainsFunc(*links, isOurs) {
			*links = append(*links, kubeapi.SecretLink{Name: t.secret})
		}
		if len(*links) != len(before) {
			changes = append(changes, engine.Change{Field: field, Old: before, New: links.Names()})
		}
	}
	return changes
}
