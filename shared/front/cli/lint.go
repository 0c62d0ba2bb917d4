package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"tenon/shared/base/finding"
	"tenon/shared/base/glob"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/lintreport"
	"tenon/shared/front/module"
	"tenon/shared/front/terminal"
)

const lintCommand = "lint"

var lintFormats = []string{"text", "json", "sarif"}

const lintUsage = `Usage: tenon lint TEMPLATE... [-e ENVIRONMENT] [flags]

Checks Heat templates, and the templates that they nest, without a cloud. An error is a mistake that Heat
is sure to fail on, and makes the exit status 1. Any other finding is a warning.
`

// lintRun is one run of `tenon lint`, which has flags of its own.
type lintRun struct {
	*program
	module.Linter
	request       module.LintRequest
	cloud, format string
	ignored       []string
	isStrict      bool
}

func (p *program) newLintRun() *lintRun {
	return &lintRun{program: p, Linter: *p.modules[slices.IndexFunc(p.modules, func(m module.Module) bool { return m.Lint != nil })].Lint}
}

func (l *lintRun) flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet(lintCommand, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringArrayVarP(&l.request.Environments, "environment", "e", nil, "check with this environment `file`; repeat it for several")
	flags.StringVar(&l.cloud, "cloud", "", "read the resource types from the cloud of this `name` in clouds.yaml; envvars means the OS_* variables")
	flags.StringVar(&l.format, "format", "text", "text, json or sarif")
	flags.StringSliceVar(&l.ignored, "ignore", nil, "leave out the findings of a `rule`, or of RULE:NAME, where NAME may have *")
	flags.BoolVar(&l.isStrict, "strict", false, "exit with 1 for warnings too")
	flags.BoolVar(&l.request.SkipsOthers, "skip-other-files", false, "skip the files that name no template version")
	flags.BoolVarP(&l.help, "help", "h", false, "show this text")
	return flags
}

func (l *lintRun) run(ctx context.Context, arguments []string) int {
	flags := l.flags()
	if err := flags.Parse(arguments); err != nil {
		return l.fail(fmt.Errorf("%w; see tenon lint --help", err))
	} else if l.help {
		return l.print(lintUsage + "\nFlags:\n" + flags.FlagUsages() + "\nRules:\n" + l.rulesHelp())
	}
	l.request.Templates = flags.Args()
	findings, err := l.check(ctx, flags.Changed("cloud"))
	if err != nil {
		return l.fail(err)
	}
	hasFailed := finding.Count(findings, finding.Error) > 0 || l.isStrict && len(findings) > 0
	switch l.format {
	case "json":
		return l.answer(lintreport.JSON(findings), hasFailed)
	case "sarif":
		return l.answer(lintreport.SARIF(findings, l.Rules), hasFailed)
	}
	status := l.finish(lintreport.Text(findings), hasFailed)
	l.progress(lintreport.Summary(findings))
	return status
}

// fail leaves standard output empty, so that no script takes the run for one without findings.
func (l *lintRun) fail(err error) int {
	fmt.Fprintln(l.stderr, "tenon lint:", terminal.Printable(err.Error()))
	return failed
}

func (l *lintRun) check(ctx context.Context, usesCloud bool) ([]finding.Finding, error) {
	if err := l.validate(usesCloud); err != nil {
		return nil, err
	}
	args, task := value.MapOf(), l.New(l.request)
	args.SetIf(usesCloud, "cloud", l.cloud)
	out := engine.Execute(ctx, newLocalEnv(), engine.Job{Task: task, Args: args}, false)
	for _, warning := range out.Warnings {
		l.progress("Warning: " + warning)
	}
	if out.Err != nil {
		return nil, errors.New(out.Message)
	}
	return slices.DeleteFunc(finding.Sorted(withOneNameForEachFile(task.Findings())), l.ignores), nil
}

// withOneNameForEachFile keeps the first of the paths by which the templates reach a file.
func withOneNameForEachFile(findings []finding.Finding) []finding.Finding {
	names := map[string]string{}
	for i, f := range findings {
		absolute, _ := filepath.Abs(f.File)
		names[absolute] = cmp.Or(names[absolute], f.File)
		findings[i].File = names[absolute]
	}
	return findings
}

func (l *lintRun) validate(usesCloud bool) error {
	for _, entry := range l.ignored {
		if id, pattern, _ := strings.Cut(entry, ":"); !slices.Contains(l.ruleIDs(), id) {
			return option.Unknown("rule", id, l.ruleIDs())
		} else if !glob.IsValid(pattern) {
			return fmt.Errorf("--ignore %s: the part after the colon is not a valid pattern; check its brackets and backslashes", entry)
		}
	}
	switch {
	case !slices.Contains(lintFormats, l.format):
		return option.Unknown("format", l.format, lintFormats)
	case len(l.request.Templates) == 0:
		return errors.New("give at least one template: tenon lint TEMPLATE... [-e ENVIRONMENT]")
	case usesCloud && l.cloud == "" || slices.Contains(l.request.Environments, ""):
		return errors.New("--cloud and --environment must not be empty; is a variable unset?")
	default:
		return nil
	}
}

func (l *lintRun) ignores(f finding.Finding) bool {
	return slices.ContainsFunc(l.ignored, func(entry string) bool {
		id, pattern, hasPattern := strings.Cut(entry, ":")
		return id == f.Rule.ID && (!hasPattern || glob.Match(pattern, f.Subject))
	})
}

func (l *lintRun) ruleIDs() (ids []string) {
	for _, rule := range l.Rules {
		ids = append(ids, rule.ID)
	}
	return ids
}

func (l *lintRun) rulesHelp() (text string) {
	for _, rule := range l.Rules {
		text += fmt.Sprintf("  %-20s%s\n", rule.ID, rule.Summary)
	}
	return text
}

// wordsAfter completes the command's flags and their values. The shell offers files where this has no word.
func (l *lintRun) wordsAfter(previous, typed string) []string {
	switch {
	case previous == "--format":
		return lintFormats
	case previous == "--ignore":
		return withPrefix(earlierItems(typed), l.ruleIDs())
	case strings.HasPrefix(typed, "-"):
		return flagWords(l.flags())
	default:
		return nil
	}
}
