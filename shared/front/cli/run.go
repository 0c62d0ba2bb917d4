package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"tenon/shared/base/files"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/ansible"
	"tenon/shared/front/salt"
	"tenon/shared/front/summary"
	"tenon/shared/front/textdiff"
)

func (p *program) runModule(ctx context.Context, name, file string) int {
	m, err := p.module(name)
	if err != nil {
		return p.fail(err)
	}
	flat, err := p.readArguments(ctx, file)
	if err != nil {
		return p.fail(err)
	}
	request := ansible.Read(flat)
	var onProgress func(string)
	if !request.FromAnsible {
		onProgress = p.progress
	}
	reader, err := readerFor(request)
	if err != nil {
		return p.fail(err)
	}
	env := runenv.New(reader, onProgress)
	p.check, p.title = p.check || request.Check, name
	out := engine.Execute(ctx, env, engine.Job{Task: m.New(), Args: request.Args, Forecasts: request.Forecasts}, p.check)
	p.changed, p.forPlugin = out.Changed, value.MapOf()
	explainNotSent(&out)
	p.forPlugin.SetIf(request.Forecasts != nil && out.Forecasts.Len() > 0, ansible.ForecastsKey, out.Forecasts)
	p.forPlugin.SetIf(request.FromPlugin && errors.Is(out.Err, fs.ErrNotExist), ansible.MissingKey, value.ListOf(reader.Missing()))
	if request.TakesSecrets {
		p.forPlugin.Set(ansible.SecretsKey, env.Secrets.ForFront())
	}
	if p.diff {
		p.showDiff(out.Changes)
	}
	if !request.FromAnsible {
		fmt.Fprint(p.stderr, out.Detail)
	}
	if request.Diff || p.diff && p.format == "markdown" {
		p.diffInResult = ansible.DiffToShow
	} else if p.diff {
		p.diffInResult = ansible.DiffAsData
	}
	return p.report(request.Args.Get("name"), out)
}

func (p *program) runSaltFunction(ctx context.Context, name string) (status int) {
	err := parallel.Try(func() error {
		function, err := p.saltFunction(name)
		if err != nil {
			return err
		}
		request, err := p.readArguments(ctx, "-")
		if err == nil {
			status = p.answer(function.Call(ctx, request, p.progress))
		}
		return err
	})
	if err != nil {
		return p.answer(salt.Error(err.Error()), true)
	}
	return status
}

func (p *program) saltFunction(name string) (salt.Function, error) {
	var names []string
	for _, m := range p.modules {
		for _, function := range m.Salt {
			if function.Name == name {
				return function, nil
			}
			names = append(names, function.Name)
		}
	}
	return salt.Function{}, option.Unknown("Salt function", name, names)
}

func (p *program) readArguments(ctx context.Context, file string) (args *value.Map, err error) {
	var data []byte
	if file == "" || file == "-" {
		file = "standard input"
		data, err = files.ReadStream(ctx, p.stdin)
	} else if data, err = files.ReadFile(ctx, file); err != nil {
		return nil, fmt.Errorf("reading the arguments: %w", err)
	}
	if key := value.KeyWithRawBytes(data); key != "" {
		return nil, fmt.Errorf("%s holds bytes that are not UTF-8, which JSON cannot carry; give them as a file, or in a secret's data_base64", key)
	}
	if err == nil {
		args, err = value.ParseMap(data)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the arguments: %s: %w", file, err)
	}
	return args, nil
}

func (p *program) progress(line string) { fmt.Fprintln(p.stderr, line) }

func (p *program) showDiff(changes []engine.Change) {
	documents, others := textdiff.Split(changes)
	fmt.Fprint(p.stderr, textdiff.OfFields(engine.Sides(others)), documents)
}

func (p *program) fail(err error) int { return p.report(nil, engine.Failure(err)) }

func (p *program) report(name any, out engine.Outcome) int {
	if p.format == "salt" {
		return p.answer(salt.StateReturn(name, out), out.Err != nil)
	}
	result := ansible.Result(out, p.diffInResult)
	if p.format == "markdown" {
		page := summary.Summary{IsCheck: p.check}
		page.Add(cmp.Or(p.title, "tenon"), "", result)
		return p.finish(page.Markdown(), out.Err != nil)
	}
	result.Update(p.forPlugin)
	return p.answer(result, out.Err != nil)
}

func (p *program) answer(result *value.Map, failed bool) int {
	return p.finish(string(value.JSON(result))+"\n", failed)
}

func (p *program) finish(text string, failed bool) int {
	status := p.print(text)
	if failed {
		return 1
	}
	return status
}
