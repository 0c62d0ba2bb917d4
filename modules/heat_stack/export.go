package heatstack

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack"
	"tenon/shared/openstack/heat/template"
)

const playbookFile, stateFile = "playbook.yaml", "init.sls"

// stackFolder keeps the stack's own files from where Ansible would take them for variables or plugins.
const stackFolder = "heat/"

// exportTask returns the files of `tenon export`, by their paths.
type exportTask struct {
	connection heatapi.Connector
	name       string

	client *heatapi.Client
}

func newExportTask() engine.Task { return &exportTask{connection: new(heatapi.Connection)} }

func (t *exportTask) Options() option.Set {
	return append(option.Set{{Name: "name", Into: &t.name, Required: true, Help: "The stack's name or id."}}, t.connection.Options()...)
}

func (t *exportTask) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if err := heatapi.CheckName(t.name); err != nil {
		return err
	}
	t.client, err = t.connection.Connect(ctx, run.Env)
	return err
}

func (t *exportTask) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, _ error) {
	current, err := t.client.FindAndShow(ctx, t.name, false)
	if !current.Exists() {
		return engine.Plan{NotFound: true, Missing: fmt.Errorf("%w %s", stack.ErrNoStack, t.name)}, err
	}
	if current.ParentID != "" { // Its inputs hold the hidden values of the stacks above it, in clear.
		return plan, fmt.Errorf("stack %s is nested in stack %s; export the top stack", current.Name, current.ParentID)
	}
	stored, err := t.client.Inputs(ctx, current.Ref)
	if err != nil {
		return plan, err
	}
	if current.Busy() || current.Failed() {
		run.Warn("Stack %s is %s, so its resources may not be as these files say.", current.Name, current.Status)
	}
	export := stored.Export()
	if export.InClear != nil {
		run.Warn("The templates themselves hold values for the hidden parameters %s, so the files get permissions with which only you may read them.", strings.Join(export.InClear, ", "))
	}
	a := adoption{stack: current, blanks: export.Blanks, hasDigests: stack.HasDigests(stored), connection: value.MapOf()}
	for name, variable := range map[string]string{"cloud": "OS_CLOUD", "region_name": "OS_REGION_NAME"} {
		given := run.Args.Text(name)
		if !run.Args.Has(name) && !run.Args.Has("auth") {
			given = os.Getenv(variable)
		}
		a.connection.SetIf(isPlain(given), name, given)
	}
	if left := slices.DeleteFunc(slices.Concat(current.Tags, export.Blanks[template.Parameters], export.Blanks[template.ParameterDefaults]), isPlain); len(left) > 0 {
		run.Warn("The task and the state lack the tags or hidden parameters %q, which Jinja might misread. Add them by hand.", left)
	}
	files := value.MapOf()
	for _, path := range slices.Sorted(maps.Keys(export.Files)) {
		files.Set(stackFolder+path, export.Files[path])
	}
	files.Update(value.MapOf(stateFile, a.state(), playbookFile, a.playbook()))
	run.Return(module.IsPrivateKey, export.InClear != nil)
	run.Return(module.LookupKey, mask.Verbatim{Value: files})
	return engine.Plan{Subject: "Stack " + current.Name, State: "is exported", Notes: a.notes()}, nil
}

// adoption writes the task and the state. Both are rendered by Jinja, so they hold only text that cannot be taken for it.
type adoption struct {
	stack      *heatapi.Stack
	blanks     map[string][]string
	hasDigests bool
	connection *value.Map
}

var (
	plainText  = lazy.Regexp(`^[\w .:=/@+-]+$`)
	notInAName = lazy.Regexp(`\W`)
)

func isPlain(text string) bool { return plainText().MatchString(text) }

// hiddenValue names a hidden parameter in one section of the environment. Another section may give it another value.
type hiddenValue struct{ section, name string }

// variables names the Ansible variable, or the pillar key, for each hidden value. No two are the same.
func (a adoption) variables() map[hiddenValue]string {
	variables, taken := map[hiddenValue]string{}, map[string]bool{}
	for _, section := range []string{template.Parameters, template.ParameterDefaults} {
		for _, name := range a.blanks[section] {
			stem := notInAName().ReplaceAllString(a.stack.Name+"_"+name, "_")
			variable := stem
			for n := 2; taken[variable]; n++ {
				variable = fmt.Sprintf("%s_%d", stem, n)
			}
			variables[hiddenValue{section, name}], taken[variable] = variable, true
		}
	}
	return variables
}

// arguments takes the start of a file's path, the name of the option for parameters, and a format for a blank.
func (a adoption) arguments(folder, parametersOption, blank string) *value.Map {
	variables := a.variables()
	blanks := func(section string) *value.Map {
		values := value.MapOf()
		for _, name := range a.blanks[section] {
			values.SetIf(isPlain(name), name, fmt.Sprintf(blank, variables[hiddenValue{section, name}]))
		}
		return values
	}
	args := value.Sorted(a.connection).(*value.Map)
	environments := []any{folder + template.ExportedEnvironment}
	if defaults := blanks(template.ParameterDefaults); defaults.Len() > 0 {
		environments = append(environments, value.MapOf(template.ParameterDefaults, defaults))
	}
	args.Update(value.MapOf("template", folder+template.ExportedTemplate, "environment", environments))
	args.SetIf(a.blanks[template.Parameters] != nil, parametersOption, blanks(template.Parameters))
	args.SetIf(a.ignoresHidden(), "hidden_parameters", "ignore")
	args.SetIf(len(a.stack.Tags) > 0 && isPlain(strings.Join(a.stack.Tags, "")), "tags", a.stack.Tags)
	args.Set("prevent", []string{"replace", "delete"})
	return args
}

// ignoresHidden keeps the first run from being an update, which a stack without digests would otherwise need.
func (a adoption) ignoresHidden() bool { return len(a.blanks) > 0 && !a.hasDigests }

func (a adoption) playbook() string {
	args := value.MapOf("name", a.stack.Name)
	args.Update(a.arguments(stackFolder, "parameters", "{{ %s }}"))
	task := value.MapOf("name", "Deploy "+a.stack.Name, "tenon.cloud.heat_stack", args)
	return value.YAML([]any{value.MapOf("hosts", "localhost", "gather_facts", false, "tasks", []any{task})})
}

func (a adoption) state() string {
	const start, end = "<pillar ", ">" // These stand for Jinja, which must not be in quotes.
	var arguments []any
	for name, v := range a.arguments("salt://{{ tpldir }}/"+stackFolder, "params", start+"%s"+end).All() {
		arguments = append(arguments, value.MapOf(name, v))
	}
	text := value.YAML(value.MapOf(a.stack.Name, value.MapOf("heat.deployed", append(arguments, value.MapOf("update", true)))))
	return regexp.MustCompile(start+`(\w+)`+end).ReplaceAllString(text, `{{ pillar["$1"] | json }}`)
}

func (a adoption) notes() (notes []string) {
	if variables := slices.Sorted(maps.Values(a.variables())); variables != nil {
		notes = append(notes, "Give its hidden values as these variables or pillar keys: "+strings.Join(variables, ", ")+".")
	}
	if a.ignoresHidden() {
		notes = append(notes, "The task cannot see them change until you remove hidden_parameters: ignore, which costs one update.")
	}
	return notes
}
