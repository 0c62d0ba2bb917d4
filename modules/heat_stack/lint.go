package heatstack

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"tenon/shared/base/finding"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/lint"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

var linter = module.Linter{Rules: lint.Rules, New: func(request module.LintRequest) module.LintTask {
	return &lintTask{LintRequest: request, connection: new(heatapi.Connection)}
}}

// lintTask is `tenon lint`. Its options are those that name a cloud.
type lintTask struct {
	module.LintRequest
	connection heatapi.Connector

	client   *heatapi.Client
	findings []finding.Finding
}

func (t *lintTask) Options() option.Set { return t.connection.Options() }

func (t *lintTask) Findings() []finding.Finding { return t.findings }

func (t *lintTask) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if run.Args.Has("cloud") {
		t.client, err = t.connection.Connect(ctx, run.Env)
	}
	return err
}

func (t *lintTask) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, _ error) {
	types, fromCloud := new(lint.Catalog), &cloudTypes{ctx: ctx, client: t.client}
	if t.client != nil {
		types.Cloud = fromCloud
	}
	t.findings = nil
	for _, path := range t.Templates {
		reader := run.Files.ForTask()
		if t.SkipsOthers {
			if _, data, err := reader.Open(ctx, path); err == nil && !template.MayBeTemplate(data) {
				continue
			}
		}
		found, err := parallel.Await(ctx, func() ([]finding.Finding, error) {
			found, err := lint.Files(ctx, reader, template.Sources{Template: path, Environments: value.ListOf(t.Environments)}, types)
			return found, cmp.Or(err, fromCloud.err)
		})
		if err != nil {
			return plan, err
		}
		t.findings = append(t.findings, found...)
	}
	return plan, nil
}

// cloudTypes keeps the first error that it meets. After that, its answers mean nothing.
type cloudTypes struct {
	ctx    context.Context
	client *heatapi.Client
	err    error
}

func (c *cloudTypes) Type(name string) *schema.Type {
	if c.err != nil {
		return nil
	}
	kind, err := evidence.ReadType(c.ctx, c.client, name)
	if err != nil && transport.Status(err) != http.StatusForbidden {
		c.err = fmt.Errorf("reading the schema of %s: %w", name, err)
	}
	return kind
}

func (c *cloudTypes) Names() (names []string) {
	if c.err == nil {
		names, c.err = c.client.TypeNames(c.ctx)
	}
	return names
}
