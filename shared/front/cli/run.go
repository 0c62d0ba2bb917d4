package cli

import (
	"context"
	"fmt"

	"github.com/aymanbagabas/go-udiff"

	"tenon/shared/base/files"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/ansible"
	"tenon/shared/front/salt"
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
	env := runenv.New(&files.Reader{SearchPath: request.SearchPath, Server: salt.NoFileServer{}}, onProgress)
	out := engine.Execute(ctx, env, engine.Job{Task: m.New(), Args: request.Args}, p.check || request.Check)
	p.changed = out.Changed
	if p.diff {
		p.showDiff(out.Changes)
	}
	if !request.FromAnsible {
		fmt.Fprint(p.stderr, out.Detail)
	}
	p.diff = p.diff || request.Diff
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
	side := func(m *value.Map) string {
		if m.Len() == 0 {
			return ""
		}
		return value.YAML(value.Sorted(m))
	}
	before, after := engine.Sides(changes)
	fmt.Fprint(p.stderr, udiff.Unified("before", "after", side(before), side(after)))
}

func (p *program) fail(err error) int { return p.report(nil, engine.Failure(err)) }

func (p *program) report(name any, out engine.Outcome) int {
	if p.format == "salt" {
		return p.answer(salt.StateReturn(name, out), out.Err != nil)
	}
	return p.answer(ansible.Result(out, p.diff), out.Err != nil)
}

func (p *program) answer(result *value.Map, failed bool) int {
	status := p.print(string(value.JSON(result)) + "\n")
	if failed {
		return 1
	}
	return status
}
