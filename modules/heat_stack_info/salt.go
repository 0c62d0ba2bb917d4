package heatstackinfo

import (
	"context"
	"crypto/md5" //nolint:gosec // The old module returned this checksum. It protects nothing.
	"fmt"
	"strings"

	"github.com/tidwall/pretty"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/front/salt"
	"tenon/shared/openstack/heat/heatapi"
)

var saltFunctions = []salt.Function{
	{
		Name: "heat.stack_info", Summary: "Return the list `stacks`.", Positional: []string{"name"},
		New: newTask, Settings: salt.Keystone, Result: salt.Returning("stacks"),
	},
	{
		Name: "heat.output", Positional: outputLookup.Terms, New: newOutputTask, Settings: salt.Keystone, Result: salt.Returning(module.LookupKey),
		Summary: "Return one output of a stack, or all of them. In test mode it is what an earlier state would make of it.",
	},
	legacyFunction("list_stack", "Return a summary of each stack, by its name.", "profile", listStack),
	legacyFunction("show_stack", "Return a stack's summary and parameters under its name, with `result`.", "name profile", showStack),
	legacyFunction("template_stack", "Return a stack's `template` as text, with `checksum` and `result`.", "name profile", templateStack),
}

// reader gives the result of one of the reading functions of the heat module that Salt had until 3008.
type reader func(ctx context.Context, client *heatapi.Client, name string) (*value.Map, error)

func legacyFunction(name, summary, positional string, read reader) salt.Function {
	return salt.Function{
		Name: "heat." + name, Summary: summary, Positional: strings.Fields(positional),
		New: func() engine.Task {
			return &legacyTask{connection: new(heatapi.Connection), read: read, takesName: strings.HasPrefix(positional, "name")}
		},
		Settings: salt.Keystone, Result: salt.Returning("result"),
	}
}

type legacyTask struct {
	connection heatapi.Connector
	read       reader
	takesName  bool
	name       string

	client *heatapi.Client
}

func (t *legacyTask) Options() option.Set {
	if !t.takesName {
		return t.connection.Options()
	}
	return append(option.Set{{Name: "name", Into: &t.name, Help: "The stack's name or id."}}, t.connection.Options()...)
}

// lacksName tells whether the name is missing. The old module reported that in its result, and raised no error.
func (t *legacyTask) lacksName() bool { return t.takesName && t.name == "" }

func (t *legacyTask) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if t.lacksName() {
		return nil
	}
	t.client, err = t.connection.Connect(ctx, run.Env)
	return err
}

func (t *legacyTask) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	if t.lacksName() {
		run.Return("result", failure("Parameter name missing or None"))
		return engine.Plan{}, nil
	}
	result, err := t.read(ctx, t.client, t.name)
	run.Return("result", result)
	return engine.Plan{NotFound: result.Len() == 0 || result.Get("result") == false}, err
}

func failure(comment string) *value.Map { return value.MapOf("result", false, "comment", comment) }

func summary(stack *heatapi.Stack) *value.Map {
	links := value.MapOf()
	for _, link := range stack.Links {
		links.Set(link.Relation, link.URL)
	}
	return value.MapOf(
		"status", stack.Status,
		"id", stack.ID,
		"name", mask.Verbatim{Value: stack.Name},
		"creation", stack.Raw.Get("creation_time"),
		"owner", stack.Raw.Get("stack_owner"),
		"reason", mask.Message(stack.Reason),
		"links", mask.Verbatim{Value: links},
	)
}

func listStack(ctx context.Context, client *heatapi.Client, _ string) (*value.Map, error) {
	stacks, err := client.List(ctx, heatapi.Filter{})
	result := value.MapOf()
	for _, stack := range stacks {
		result.Set(stack.Name, summary(stack))
	}
	return result, err
}

// showStack also shows the record of a deleted stack that is given by its id, as the old module did.
func showStack(ctx context.Context, client *heatapi.Client, name string) (*value.Map, error) {
	stack, err := client.FindAndShow(ctx, name, false)
	if stack == nil {
		return failure("No stack " + name), err
	}
	shown := summary(stack)
	shown.Set("parameters", stack.Raw.Get("parameters"))
	return value.MapOf(stack.Name, shown, "result", true), nil
}

func templateStack(ctx context.Context, client *heatapi.Client, name string) (*value.Map, error) {
	ref, err := client.Find(ctx, name)
	if ref == nil {
		return failure("No stack with " + name), err
	}
	inputs, err := client.Inputs(ctx, *ref)
	if err != nil {
		return nil, err
	}
	template := inputs.MaskedTemplate()
	text := value.YAML(value.Sorted(template))
	if !template.Has("heat_template_version") {
		text = string(pretty.PrettyOptions(value.JSON(template), &pretty.Options{Indent: "  "}))
	}
	checksum := fmt.Sprintf("%x", md5.Sum([]byte(text))) //nolint:gosec // As above.
	return value.MapOf("result", true, "template", mask.Verbatim{Value: text}, "checksum", checksum), nil
}
