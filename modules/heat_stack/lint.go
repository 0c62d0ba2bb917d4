package heatstack

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"tenon/shared/base/finding"
	"tenon/shared/base/option"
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
	var types lint.Types = lint.Shipped{}
	clouds := &cloudTypes{ctx: ctx, client: t.client, read: map[string]*schema.Type{}}
	if t.client != nil {
		types = clouds
	}
	t.findings = nil
	for _, path := range t.Templates {
		reader := run.Files.ForTask()
		if t.SkipsOthers {
			if _, data, err := reader.Open(ctx, path); err == nil && !template.MayBeTemplate(data) {
				continue
			}
		}
		found, err := lint.Files(ctx, reader, template.Sources{Template: path, Environments: value.ListOf(t.Environments)}, types)
		if err = cmp.Or(err, clouds.err, ctx.Err()); err != nil {
			return plan, err
		}
		t.findings = append(t.findings, found...)
	}
	return plan, nil
}

// cloudTypes asks a cloud for each type once. After an error, its answers mean nothing.
type cloudTypes struct {
	ctx    context.Context
	client *heatapi.Client
	read   map[string]*schema.Type
	names  []string
	err    error
}

func (c *cloudTypes) AreAll() bool { return true }

func (c *cloudTypes) Type(name string) *schema.Type {
	if kind, isRead := c.read[name]; isRead || c.err != nil {
		return kind
	}
	kind, err := evidence.ReadType(c.ctx, c.client, name)
	if shipped := schema.Shipped(name); kind == nil && shipped != nil && shipped.IsHidden { // A cloud takes these without showing them.
		kind = shipped
	}
	if err != nil && transport.Status(err) != http.StatusForbidden {
		c.err = fmt.Errorf("reading the schema of %s: %w", name, err)
	}
	c.read[name] = kind
	return kind
}

func (c *cloudTypes) Names() []string {
	if c.names == nil && c.err == nil {
		c.names, c.err = c.client.TypeNames(c.ctx)
	}
	return c.names
}
