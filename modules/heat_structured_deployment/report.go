package heatstructureddeployment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
)

// A server's status is Heat's IN_PROGRESS, COMPLETE or FAILED, or one of these.
const (
	pending = "PENDING" // Its turn has not come.
	skipped = "SKIPPED" // None of the actions applied.
)

// answer is where one server stands.
type answer struct {
	label, status string
	deployment    *value.Map
}

func (a answer) sent() *value.Map { return a.deployment.Map("output_values") }

// report returns the servers' answers in the result, and names those at fault in the error.
func (t *task) report(ctx context.Context, err error) error {
	servers := value.MapOf()
	t.run.Return("servers", servers)
	_, failed := errors.AsType[*heatapi.Failure](err)
	aboutServers := failed || errors.Is(err, heatapi.ErrStillWorking)
	if t.seen == nil || err != nil && !aboutServers || err == nil && t.state == "absent" {
		return err
	}
	deployed := specOf(t.seen)
	answers, readErr := t.answers(ctx, deployed)
	if readErr != nil {
		return errors.Join(err, readErr)
	}
	for _, a := range answers {
		servers.Set(a.label, a.result(deployed))
	}
	if err != nil {
		return fmt.Errorf("%s%w", blame(answers), err)
	}
	return nil
}

func (t *task) answers(ctx context.Context, deployed spec) ([]*answer, error) {
	listed, err := t.client.Resources(ctx, t.seen.Ref)
	if err != nil {
		return nil, err
	}
	resources := map[string]*value.Map{}
	for _, resource := range listed {
		resources[resource.Text("resource_name")] = resource
	}
	var batches [][]*answer
	for _, labels := range deployed.batches() {
		var batch []*answer
		for _, label := range labels {
			batch = append(batch, &answer{label: label})
		}
		batches = append(batches, batch)
	}
	all := slices.Concat(batches...)
	err = transport.Each(all, func(_ int, a *answer) error { return a.read(ctx, t.client, resources[resourceName(a.label)]) })
	// Behind an unfinished batch, what Heat holds is the answer to an earlier round.
	heldUp := slices.IndexFunc(batches, func(batch []*answer) bool { return slices.ContainsFunc(batch, (*answer).unfinished) })
	if heldUp >= 0 && t.state == "present" {
		for _, a := range slices.Concat(batches[heldUp+1:]...) {
			if !a.unfinished() {
				a.status, a.deployment = pending, nil
			}
		}
	}
	return all, err
}

func (a *answer) unfinished() bool { return a.status != "COMPLETE" && a.status != skipped }

func (a *answer) read(ctx context.Context, client *heatapi.Client, resource *value.Map) (err error) {
	if id := resource.Text("physical_resource_id"); id != "" {
		a.deployment, err = client.Deployment(ctx, id)
	}
	action, state, _ := strings.Cut(resource.Text("resource_status"), "_")
	switch {
	case a.deployment != nil:
		a.status = a.deployment.Text("status")
	case action == "INIT" || resource == nil:
		a.status = pending
	case state == "COMPLETE":
		a.status = skipped
	default:
		a.status = state
	}
	return err
}

func (a *answer) result(deployed spec) *value.Map {
	sent := a.sent()
	if a.status == "IN_PROGRESS" {
		sent = nil // Heat keeps the last answer until the next one comes.
	}
	outputs := value.MapOf()
	for _, output := range deployed.Maps("outputs") {
		outputs.Set(output.Text("name"), sent.Get(output.Text("name")))
	}
	message := func(key string) any {
		if text, isText := sent.Get(key).(string); isText {
			return mask.Message(text)
		}
		return sent.Get(key)
	}
	return value.MapOf(
		"server", deployed.Map("servers").Get(a.label),
		"status", mask.Verbatim{Value: a.status},
		"deploy_status_code", sent.Get("deploy_status_code"),
		"deploy_stdout", message("deploy_stdout"),
		"deploy_stderr", message("deploy_stderr"),
		"outputs", outputs,
	)
}

// blame says which servers failed, in their own words, and which have not answered.
func blame(answers []*answer) string {
	var text strings.Builder
	var silent []string
	for _, a := range answers {
		switch a.status {
		case "FAILED":
			words := cmp.Or(strings.TrimSpace(a.sent().Text("deploy_stderr")), a.deployment.Text("status_reason"), "see below")
			fmt.Fprintf(&text, "server %s failed: %s\n", a.label, words)
		case "IN_PROGRESS":
			silent = append(silent, a.label)
		}
	}
	if silent != nil {
		fmt.Fprintf(&text, "no answer yet from %s\n", strings.Join(silent, ", "))
		text.WriteString("if none can come, withdraw the deployment with state absent; ")
	}
	return text.String()
}
