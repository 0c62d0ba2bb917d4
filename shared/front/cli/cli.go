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
	"golang.org/x/term"

	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/ansible"
	"tenon/shared/front/module"
	"tenon/shared/front/terminal"
)

var (
	formats = []string{"ansible", "salt", "text", "markdown"}
	// commands leaves out those that are private to the fronts.
	commands = []string{"list", "doc", lintCommand, exportCommand, "completion"}
)

// Main runs the program, and returns its exit status.
func Main(modules []module.Module) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	// A closed pipe on standard error must not end a run halfway.
	signal.Ignore(syscall.SIGPIPE)
	p := program{modules: modules, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	p.text.HasColour = term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return p.run(ctx, os.Args)
}

type program struct {
	modules        []module.Module
	stdin          io.Reader
	stdout, stderr io.Writer

	check, diff, detailedExitCode, force, help, version bool
	format                                              string
	diffInResult                                        ansible.Diff
	// title names the task in Markdown. shown has the keys of its result that text shows.
	title string
	shown []string
	text  terminal.Writer
	// forPlugin holds the keys of the result that are for Ansible or its plugins, and not for the user.
	forPlugin *value.Map
	// changed says whether the task changed something, so that a later panic can still report it.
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

func (p *program) flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("tenon", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&p.check, "check", false, "say what would change, and change nothing")
	flags.BoolVar(&p.diff, "diff", false, "show what differs")
	flags.StringVar(&p.format, "format", "ansible", "the form of the result: text for people, ansible or salt for JSON, or markdown")
	flags.BoolVar(&p.detailedExitCode, "detailed-exitcode", false, "exit with 2 if something changed or, with --check, would")
	flags.BoolVar(&p.force, "force", false, "let export overwrite files")
	flags.BoolVarP(&p.help, "help", "h", false, "show this text")
	flags.BoolVar(&p.version, "version", false, "show the version")
	return flags
}

func (p *program) parseAndDispatch(ctx context.Context, argv []string) int {
	if len(argv) == 3 && argv[1] == completeCommand {
		return p.print(p.complete(argv[2]))
	} else if _, isModule := p.calledAs(argv[0]); !isModule && len(argv) > 1 && argv[1] == lintCommand {
		return p.newLintRun().run(ctx, argv[2:])
	}
	flags := p.flags()
	if err := flags.Parse(argv[1:]); err != nil {
		return p.fail(fmt.Errorf("%w; %s", err, flagAdvice(err, flags)))
	}
	p.text.ShowsDiff = p.diff
	words := flags.Args()
	if name, called := p.calledAs(argv[0]); called {
		words = append([]string{name}, words...)
	}
	switch {
	case p.version:
		return p.print("tenon " + module.Version + "\n")
	case p.help && len(words) > 0 && words[0] == exportCommand:
		return p.print(p.exportHelp() + flags.FlagUsages())
	case len(words) == 0 || p.help && slices.Contains(commands, words[0]):
		return p.print(usage + flags.FlagUsages())
	case !slices.Contains(formats, p.format):
		return p.fail(option.Unknown("format", p.format, formats))
	case p.force && words[0] != exportCommand:
		return p.fail(errors.New("--force is only for tenon export; to set a module's option force, write force=true"))
	}
	if status, isCommand := p.runCommand(ctx, words[0], words[1:]); isCommand {
		return status
	}
	m, err := p.module(words[0])
	if err != nil {
		return p.fail(option.Unknown("module", words[0], append(p.moduleNames(), commands...)))
	} else if p.help {
		return p.print(moduleHelp(m) + flags.FlagUsages())
	}
	return p.runModule(ctx, m, words[1:])
}

// flagAdvice says what to do about an error in the flags.
func flagAdvice(err error, flags *pflag.FlagSet) string {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown {
		return "see tenon --help"
	}
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if near := option.Near(unknown.GetSpecifiedName(), names, 2); near != "" {
		return "did you mean --" + near + "? For all flags, see tenon --help"
	}
	return "see tenon --help for the flags, and write a module's option as key=value, without dashes"
}

func (p *program) runCommand(ctx context.Context, command string, operands []string) (status int, isCommand bool) {
	operand := strings.Join(operands, " ")
	switch command {
	case "list":
		return p.print(strings.Join(p.moduleNames(), "\n") + "\n"), true
	case "doc":
		m, err := p.module(operand)
		if err != nil {
			return p.fail(err), true
		}
		return p.print(m.Reference(module.Stacked)), true
	case lintCommand:
		return p.fail(errors.New("put lint first, and its flags after it: tenon lint TEMPLATE... [flags]")), true
	case exportCommand:
		return p.export(ctx, operands), true
	case "completion":
		return p.printCompletion(operand), true
	case "salt":
		return p.runSaltFunction(ctx, operand), true
	case "lookup":
		return p.runLookup(ctx, operand), true
	case "files":
		return p.listFiles(ctx, operand), true
	case "follow":
		return p.follow(ctx), true
	case "callback":
		return p.summarise(ctx), true
	default:
		return succeeded, false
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
	if i := slices.Index(p.moduleNames(), name); i >= 0 {
		return p.modules[i], nil
	}
	return module.Module{}, option.Unknown("module", name, p.moduleNames())
}

func (p *program) moduleNames() (names []string) {
	for _, m := range p.modules {
		names = append(names, m.Name)
	}
	return names
}

func (p *program) print(text string) int {
	if _, err := io.WriteString(p.stdout, text); err != nil {
		return failed
	}
	return succeeded
}
