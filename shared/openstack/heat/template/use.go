package template

import (
	"cmp"
	"fmt"
	"slices"

	"tenon/shared/base/value"
)

// maxMeanings ends the search for what one type may mean, since patterns can map to each other forever.
const maxMeanings = 100

// use is an upper bound on the files that a stack uses as types. It ignores conditions and counts, and
// follows every mapping that fits a type, not only the one that Heat would choose.
type use struct {
	in         Inputs
	heatsTypes []string
	// targets holds what the registry maps each name or pattern to, for any resource.
	targets  map[string][]string
	patterns []string
	meanings map[string][]string

	files map[string]bool
	// doubt says why the stack may use any other file too. It is empty if it cannot.
	doubt string
}

func findUse(in Inputs, heatsTypes []string) *use {
	u := &use{in: in, heatsTypes: heatsTypes, targets: map[string][]string{}, meanings: map[string][]string{}, files: map[string]bool{}}
	mapLeaves(in.Environment.Map(Registry), "", func(_, from string, to any) any {
		if to, isText := to.(string); isText {
			if IsPattern(from) && u.targets[from] == nil {
				u.patterns = append(u.patterns, from)
			}
			u.targets[from] = append(u.targets[from], to)
		}
		return to
	})
	u.visitTemplate(in.Top.Template)
	// Some of Heat's types make resources of others, which no template names. The table lacks the type of an
	// instance group's members.
	for _, name := range append(slices.Clip(heatsTypes), "OS::Heat::ScaledResource") {
		for _, meaning := range u.meaningsOf(name) {
			u.visitFile(meaning)
		}
	}
	return u
}

func (u *use) noteDoubt(format string, args ...any) {
	u.doubt = cmp.Or(u.doubt, fmt.Sprintf(format, args...))
}

func (u *use) visitFile(name string) {
	if file, found := u.in.Files[name]; found && !u.files[name] {
		u.files[name] = true
		u.visitTemplate(file.Template)
	}
}

func (u *use) visitTemplate(template *value.Map) {
	for _, keys := range [][3]string{{"resources", "type", "properties"}, {"Resources", "Type", "Properties"}} {
		resources := template.Map(keys[0])
		for _, name := range resources.Keys() {
			u.visitResource(name, resources.Map(name).Text(keys[1]), resources.Map(name).Map(keys[2]))
		}
	}
}

// visitResource follows one resource, or a member of the group of that name. Its type is empty if a function gives it.
func (u *use) visitResource(name, typeName string, properties *value.Map) {
	if typeName == "" {
		u.noteDoubt("a type in resource %s is not written out", name)
	}
	if u.doubt != "" {
		return
	}
	for _, meaning := range u.meaningsOf(typeName) {
		u.visitFile(meaning)
		switch meaning {
		case "OS::Heat::ResourceGroup":
			u.visitMember(name, properties.Map("resource_def"))
		case "OS::Heat::AutoScalingGroup":
			u.visitMember(name, properties.Map("resource"))
		case "OS::Heat::ResourceChain":
			u.visitChain(name, properties)
		case "OS::Heat::Stack", "AWS::CloudFormation::Stack":
			u.noteDoubt("resource %s has a template of its own", name)
		default:
			if !u.files[meaning] && !slices.Contains(u.heatsTypes, meaning) && !u.isAlwaysMapped(meaning) {
				u.noteDoubt("the type of resource %s may be a template of the cloud's own", name)
			}
		}
	}
}

func (u *use) visitMember(group string, definition *value.Map) {
	u.visitResource(group, definition.Text("type"), definition.Map("properties"))
}

func (u *use) visitChain(name string, properties *value.Map) {
	links, isList := properties.Get("resources").([]any)
	if !isList {
		links = []any{nil}
	}
	for _, link := range links {
		typeName, _ := link.(string)
		u.visitResource(name, typeName, nil) // With no properties, a link that is itself a group stays in doubt.
	}
}

// meaningsOf lists a type and all that the registry may turn it into.
func (u *use) meaningsOf(typeName string) []string {
	if known, found := u.meanings[typeName]; found {
		return known
	}
	meanings := []string{typeName}
	for i := 0; i < len(meanings); i++ {
		if len(meanings) > maxMeanings {
			u.noteDoubt("the resource_registry maps a type in more than %d ways", maxMeanings)
			break
		}
		for _, target := range u.targetsOf(meanings[i]) {
			if !slices.Contains(meanings, target) {
				meanings = append(meanings, target)
			}
		}
	}
	u.meanings[typeName] = meanings
	return meanings
}

func (u *use) targetsOf(typeName string) []string {
	targets := slices.Clone(u.targets[typeName])
	for _, pattern := range u.patterns {
		if FitsPattern(typeName, pattern) {
			for _, target := range u.targets[pattern] {
				targets = append(targets, MapByPattern(typeName, pattern, target))
			}
		}
	}
	return targets
}

// isAlwaysMapped tells whether the registry has an entry under the type's own name, for every resource.
func (u *use) isAlwaysMapped(typeName string) bool {
	return u.in.Environment.Map(Registry).Text(typeName) != ""
}
