// Package cli is the command line. The program also runs as a module when its file has that module's name.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/ansible"
	"tenon/shared/front/module"
)

const usage = `Usage:
  tenon MODULE [--check] [--diff] [--format ansible|salt|markdown] [FILE|-]
  tenon list          name the modules
  tenon doc MODULE    show a module's reference
  tenon --version

A module's arguments are one JSON or YAML mapping, in FILE or on standard input. The result is one
JSON object on standard output, unless it is Markdown; progress and the diff go to standard error. The exit status is 1
when the result is a failure.

Flags:
`

var formats = []string{"ansible", "salt", "markdown"}

// Main runs the program, and returns its exit status.
func Main(modules []module.Module) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	// A closed pipe on standard error must not end a run halfway.
	signal.Ignore(syscall.SIGPIPE)
	p := program{modules: modules, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	return p.run(ctx, os.Args)
}

type program struct {
	modules        []module.Module
	stdin          io.Reader
	stdout, stderr io.Writer

	check, diff  bool
	format       string
	diffInResult ansible.Diff
	// title names the task in Markdown.
	title string
	// forPlugin holds the keys of the result that are for Ansible or its plugins, and not for the user.
	forPlugin *value.Map
	// changed is the task's verdict, for the case that its result cannot be printed.
	changed bool
}

// run prints one result, even after a panic.
func (p *program) run(ctx context.Context, argv []string) (status int) {
	if err := parallel.Try(func() error { status = p.parseAndDispatch(ctx, argv); return nil }); err != nil {
		out := engine.Failure(err)
		out.Changed = p.changed
		return p.report(nil, out)
	}
	return status
}

func (p *program) parseAndDispatch(ctx context.Context, argv []string) int {
	flags := pflag.NewFlagSet("tenon", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&p.check, "check", false, "say what would change, and change nothing")
	flags.BoolVar(&p.diff, "diff", false, "show what differs")
	flags.StringVar(&p.format, "format", "ansible", "the form of the result: ansible, salt or markdown")
	help := flags.BoolP("help", "h", false, "show this text")
	version := flags.Bool("version", false, "show the version")
	if err := flags.Parse(argv[1:]); err != nil {
		return p.fail(fmt.Errorf("%w; see tenon --help", err))
	}
	words := flags.Args()
	if name, called := p.calledAs(argv[0]); called {
		words = append([]string{name}, words...)
	}
	switch {
	case *version:
		return p.print("tenon " + module.Version + "\n")
	case *help || len(words) == 0:
		return p.print(usage + flags.FlagUsages())
	case !slices.Contains(formats, p.format):
		return p.fail(option.Unknown("format", p.format, formats))
	case len(words) > 2:
		return p.fail(errors.New("too many arguments: options go in one JSON or YAML file; see tenon --help"))
	default:
		return p.dispatch(ctx, words[0], append(words, "")[1])
	}
}

func (p *program) dispatch(ctx context.Context, command, operand string) int {
	switch command {
	case "list":
		for _, m := range p.modules {
			p.print(m.Name + "\n")
		}
		return 0
	case "doc":
		m, err := p.module(operand)
		if err != nil {
			return p.fail(err)
		}
		return p.print(m.Reference(module.Stacked))
	case "salt":
		return p.runSaltFunction(ctx, operand)
	case "lookup":
		return p.runLookup(ctx, operand)
	case "files":
		return p.listFiles(ctx, operand)
	case "callback":
		return p.summarise(ctx)
	default:
		return p.runModule(ctx, command, operand)
	}
}

// calledAs finds the module that the program's file is named after. Ansible prefixes the name of its copy.
func (p *program) calledAs(path string) (string, bool) {
	name, copied := strings.CutPrefix(filepath.Base(path), "AnsiballZ_")
	name = name[strings.LastIndex(name, ".")+1:]
	_, err := p.module(name)
	return name, copied || err == nil
}

func (p *program) module(name string) (module.Module, error) {
	var names []string
	for _, m := range p.modules {
		if m.Name == name {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return module.Module{}, option.Unknown("module", name, names)
}

func (p *program) print(text string) int {
	if _, err := io.WriteString(p.stdout, text); err != nil {
		return 1
	}
	return 0
}
