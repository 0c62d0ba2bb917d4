package heatstructureddeployment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
)

// A server's status is Heat's IN_PROGRESS, COMPLETE or FAILED, or one of these.
const (
	pending = "PENDING" // An earlier batch is not finished.
	skipped = "SKIPPED" // None of the actions applied.
)

// answer is the state of the deployment on one server.
type answer struct {
	label, status string
	// deployment is nil if Heat has none for the server.
	deployment *heatapi.Deployment
}

// sent is what the server last sent back.
func (a answer) sent() *value.Map {
	if a.deployment == nil {
		return nil
	}
	return a.deployment.Outputs
}

// failure says why the server failed, in its own words if it sent any.
func (a answer) failure() string {
	if a.deployment == nil {
		return "see below"
	}
	return cmp.Or(strings.TrimSpace(a.sent().Text("deploy_stderr")), a.deployment.Reason, "see below")
}

// report returns the servers' answers in the result, and names those at fault in the error.
func (t *task) report(ctx context.Context, err error) error {
	servers := value.MapOf()
	t.run.Return("servers", servers)
	_, failed := errors.AsType[*heatapi.Failure](err)
	causedByServers := failed || errors.Is(err, heatapi.ErrTimedOut)
	if t.current == nil || err != nil && !causedByServers || err == nil && t.state == "absent" {
		return err
	}
	deployed := specOf(t.current)
	answers, readErr := t.answers(ctx, deployed)
	if readErr != nil {
		return errors.Join(err, readErr)
	}
	for _, a := range answers {
		servers.Set(a.label, a.result(deployed))
	}
	if err != nil {
		return fmt.Errorf("%s%w", describeFailures(answers), err)
	}
	return nil
}

func (t *task) answers(ctx context.Context, deployed spec) ([]*answer, error) {
	listed, err := t.client.Resources(ctx, t.current.Ref)
	if err != nil {
		return nil, err
	}
	resources := map[string]heatapi.Resource{}
	for _, resource := range listed {
		resources[resource.Name] = resource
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
	err = parallel.Each(ctx, all, func(ctx context.Context, _ int, a *answer) error {
		if err := a.read(ctx, t.client, resources[resourceName(a.label)]); err != nil {
			return err
		}
		return t.hideDeployedSecrets(ctx, a, deployed)
	})
	// For the servers after an unfinished batch, Heat still holds the answers to an earlier round.
	firstUnfinished := slices.IndexFunc(batches, func(batch []*answer) bool { return slices.ContainsFunc(batch, (*answer).unfinished) })
	if firstUnfinished >= 0 && t.state == "present" {
		for _, a := range slices.Concat(batches[firstUnfinished+1:]...) {
			if !a.unfinished() {
				a.status, a.deployment = pending, nil
			}
		}
	}
	return all, err
}

// hideDeployedSecrets masks the secret inputs of the config that a server got, since its answer may quote them.
// The task itself may give other values, or none.
func (t *task) hideDeployedSecrets(ctx context.Context, a *answer, deployed spec) error {
	names := deployed.List("secret_inputs")
	if len(names) == 0 || a.sent().Len() == 0 {
		return nil
	}
	config, err := t.client.Config(ctx, a.deployment.ConfigID)
	if config == nil { // Heat has just replaced it, so what the answer may quote is not known.
		a.deployment.Outputs = nil
		return err
	}
	for _, input := range value.Only[*value.Map](config.Inputs) {
		if slices.Contains(names, input.Get("name")) {
			t.run.Secrets.AddQuotable(input.Text("name"), input.Get("value"))
		}
	}
	return nil
}

func (a *answer) unfinished() bool { return a.status != "COMPLETE" && a.status != skipped }

func (a *answer) read(ctx context.Context, client *heatapi.Client, resource heatapi.Resource) (err error) {
	if resource.PhysicalID != "" {
		a.deployment, err = client.Deployment(ctx, resource.PhysicalID)
	}
	action, state, _ := strings.Cut(resource.Status, "_")
	switch {
	case a.deployment != nil:
		a.status = a.deployment.Status
	case action == "INIT" || resource.Name == "":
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
	return value.MapOf(
		"server", deployed.Map("servers").Get(a.label),
		"status", mask.Verbatim{Value: a.status},
		"deploy_status_code", sent.Get("deploy_status_code"),
		"deploy_stdout", mask.Answer{Value: sent.Get("deploy_stdout")},
		"deploy_stderr", mask.Answer{Value: sent.Get("deploy_stderr")},
		"outputs", mask.Answer{Value: outputs},
	)
}

// describeFailures says which servers failed, in their own words, and which have not answered.
func describeFailures(answers []*answer) string {
	var text strings.Builder
	var unanswered []string
	for _, a := range answers {
		switch a.status {
		case "FAILED":
			fmt.Fprintf(&text, "server %s failed: %s\n", a.label, a.failure())
		case "IN_PROGRESS":
			unanswered = append(unanswered, a.label)
		}
	}
	if unanswered != nil {
		fmt.Fprintf(&text, "no answer yet from %s\n", strings.Join(unanswered, ", "))
		text.WriteString("if none can come, withdraw the deployment with state absent; ")
	}
	return text.String()
}
