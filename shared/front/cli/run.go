package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/ansible"
	"tenon/shared/front/follow"
	"tenon/shared/front/module"
	"tenon/shared/front/salt"
	"tenon/shared/front/terminal"
)

func (p *program) runModule(ctx context.Context, m module.Module, operands []string) int {
	file, pairs, err := splitOperands(operands)
	if err != nil {
		return p.fail(err)
	}
	flat, err := p.gather(ctx, file, pairs)
	if err != nil {
		return p.fail(err)
	}
	request := ansible.Read(flat)
	reader, err := readerFor(request)
	if err != nil {
		return p.fail(err)
	}
	feed := follow.NewFeed(request.ProgressToken)
	env := runenv.New(reader, p.progressFor(ctx, request, feed))
	p.check, p.title, p.shown = p.check || request.Check, m.Name, m.ShownKeys()
	job := engine.Job{Task: m.New(), Args: request.Args, Forecasts: request.Forecasts}
	if p.format == "text" {
		job.BeforeWriting = func(out engine.Outcome) { p.print(p.text.Plan(out)) }
	}
	out := engine.Execute(ctx, env, job, p.check)
	p.changed, p.forPlugin = out.Changed, forPlugin(request, env, out, feed.Close())
	out.Warnings = append(out.Warnings, secretWarnings(pairs, job.Task.Options(), env.Secrets)...)
	explainNotSent(&out)
	if p.diff && p.format != "text" {
		p.showDiff(out.Changes)
	}
	if !request.FromAnsible && p.format != "text" {
		fmt.Fprint(p.stderr, out.Detail)
	}
	if request.Diff || p.diff && p.format == "markdown" {
		p.diffInResult = ansible.DiffToShow
	} else if p.diff {
		p.diffInResult = ansible.DiffAsData
	}
	return p.report(request.Args.Get("name"), out)
}

// newLocalEnv is for a command that reads this machine's files, and shows no progress.
func newLocalEnv() *runenv.Env { return runenv.New(&files.Reader{Server: salt.NoFileServer{}}, nil) }

// progressFor returns nil if nobody can see progress.
func (p *program) progressFor(ctx context.Context, request ansible.Request, feed *follow.Feed) func(string) {
	switch {
	case request.ProgressToken != "":
		return func(line string) { feed.Add(ctx, terminal.Printable(line)) }
	case request.FromAnsible:
		return nil
	default:
		return p.progress
	}
}

// forPlugin returns the keys that Ansible or the action plugin removes before the user sees the result.
func forPlugin(request ansible.Request, env *runenv.Env, out engine.Outcome, lastProgress []string) *value.Map {
	keys := value.MapOf()
	keys.SetIf(request.Forecasts != nil && out.Forecasts.Len() > 0, ansible.ForecastsKey, out.Forecasts)
	keys.SetIf(request.FromPlugin && errors.Is(out.Err, fs.ErrNotExist), ansible.MissingKey, value.ListOf(env.Files.Missing()))
	keys.SetIf(lastProgress != nil, ansible.ProgressKey, value.ListOf(lastProgress))
	if request.TakesSecrets {
		keys.Set(ansible.SecretsKey, env.Secrets.ForFront())
	}
	return keys
}
