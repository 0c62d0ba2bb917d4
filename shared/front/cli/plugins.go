package cli

import (
	"context"
	"fmt"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/ansible"
	"tenon/shared/front/follow"
	"tenon/shared/front/module"
	"tenon/shared/front/summary"
)

// These commands are private to Ansible's plugins.

// runLookup takes the lookup's terms and options, and answers as a module does.
func (p *program) runLookup(ctx context.Context, name string) int {
	lookup, err := p.lookup(name)
	if err != nil {
		return p.fail(err)
	}
	request, err := p.readArguments(ctx, "-")
	if err != nil {
		return p.fail(err)
	}
	args := request.Map("options").Clone()
	for i, term := range request.List("terms") {
		if i >= len(lookup.Terms) || args.Has(lookup.Terms[i]) {
			return p.fail(fmt.Errorf("the lookup has too many unnamed arguments; give %s once each, and any other option as key=value",
				strings.Join(lookup.Terms, " and ")))
		}
		args.Set(lookup.Terms[i], term)
	}
	env := newLocalEnv()
	out := engine.Execute(ctx, env, engine.Job{Task: lookup.New(), Args: args}, false)
	p.forPlugin = value.MapOf(ansible.SecretsKey, env.Secrets.ForFront())
	return p.report(nil, out)
}

func (p *program) lookup(name string) (module.Lookup, error) {
	var names []string
	for _, m := range p.modules {
		lookups := m.Lookups
		if m.Inventory != nil {
			lookups = append(lookups, *m.Inventory)
		}
		for _, lookup := range lookups {
			if lookup.Name == name {
				return lookup, nil
			}
			names = append(names, lookup.Name)
		}
	}
	return module.Lookup{}, option.Unknown("lookup", name, names)
}

// follow runs on the target, beside a task, and answers with its new lines of progress.
func (p *program) follow(ctx context.Context) int {
	request, err := p.readArguments(ctx, "-")
	if err != nil {
		return p.fail(err)
	}
	return p.answer(value.MapOf("lines", value.ListOf(follow.Ask(ctx, request.Text("token")))), false)
}

// summarise takes the results that the callback has gathered, and returns the texts of its two files.
func (p *program) summarise(ctx context.Context) int {
	run, err := p.readArguments(ctx, "-")
	if err != nil {
		return p.fail(err)
	}
	gathered := summary.Read(run)
	return p.answer(value.MapOf("markdown", gathered.Markdown(), "json", string(value.JSON(gathered.Saved()))+"\n"), false)
}
