package heatstack

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// adoption writes the playbook and the Salt state that take over an exported stack. Jinja renders both, so they leave
// out any text that it could misread.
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

// arguments returns the options of the task or the state. folder is the start of each file's path, and blank is the
// format that turns a variable's name into a reference to it.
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
	args.SetIf(a.givesTags(), "tags", a.stack.Tags)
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
		notes = append(notes, "The task has hidden_parameters: ignore, so it also reports ok for a wrong value. "+
			"Once you remove that option, the next run updates the stack to store the values' digests.")
	}
	return notes
}

func (a adoption) givesTags() bool { return isPlain(strings.Join(a.stack.Tags, "")) }
