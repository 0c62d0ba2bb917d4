package expression

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"tenon/shared/base/value"
)

// The versions of HOT in which a function that already existed changed.
const (
	juno    = "2014-10-16"
	liberty = "2015-10-15"
	newton  = "2016-10-14"
	pike    = "2017-09-01"
	wallaby = "2021-04-16"
)

// hotVersions lists the versions of HOT in order, each with the functions that it added and removed.
var hotVersions = []struct{ date, release, added, removed string }{
	{date: "2013-05-23", added: "get_param get_resource get_attr get_file list_join str_replace resource_facade Fn::Select " + earlyFunctions},
	{date: juno, removed: earlyFunctions},
	{date: "2015-04-30", added: "repeat digest"},
	{date: liberty, added: "str_split", removed: "Fn::Select"},
	{date: "2016-04-08", added: "map_merge"},
	{date: newton, release: "newton", added: "yaql map_replace if"},
	{date: "2017-02-24", release: "ocata", added: "filter str_replace_strict"},
	{date: pike, release: "pike", added: "make_url list_concat list_concat_unique str_replace_vstrict contains"},
	{date: "2018-03-02", release: "queens"},
	{date: "2018-08-31", release: "rocky"},
	{date: wallaby, release: "wallaby"},
}

const (
	earlyFunctions = "Ref Fn::GetAZs Fn::Join Fn::Split Fn::Replace Fn::Base64 Fn::MemberListToMap Fn::ResourceFacade"
	cfnFunctions   = "Fn::FindInMap Fn::GetAtt Fn::Select " + earlyFunctions
)

// version is what a template's first line means.
type version struct {
	// date is "" for CloudFormation, which is thus older than any version of HOT.
	date string
	// removed lists the functions of earlier versions, which are errors. Those of later ones are plain data.
	functions, removed []string
	// unknownName is set for a version that is newer than this package, and so may have other functions.
	unknownName string
}

// reserves tells whether a mapping that has only this key is a call.
func (v *version) reserves(name string) bool {
	return slices.Contains(v.functions, name) || slices.Contains(v.removed, name)
}

func (v *version) conditionFunctions() []string {
	switch {
	case v.date == "":
		return []string{"Ref", "Fn::FindInMap", "Fn::Equals", "Fn::Not", "Fn::And", "Fn::Or"}
	case v.date < pike:
		return []string{"get_param", "equals", "not", "and", "or"}
	default:
		return []string{"get_param", "equals", "not", "and", "or", "contains", "yaql"}
	}
}

// isWellFormed tells whether a call is written with as many arguments as the function takes.
func (v *version) isWellFormed(name string, argument any) bool {
	list, isList := argument.([]any)
	switch count := len(list); name {
	case "get_resource", "Ref", "not":
		return !isList
	case "Fn::Not":
		return count == 1
	case "equals", "contains", "filter", "Fn::Equals", "Fn::GetAtt", "Fn::Join", "Fn::Replace", "Fn::Select", "Fn::Split":
		return count == 2
	case "Fn::FindInMap", "Fn::If", "Fn::MemberListToMap":
		return count == 3
	case "and", "or", "Fn::And", "Fn::Or":
		return count >= 2
	case "get_attr":
		return count >= 2 || count == 1 && v.date >= liberty
	case "list_join":
		return count == 2 || count > 2 && v.date >= liberty
	case "if":
		return count == 3 || count == 2 && v.date >= wallaby
	default:
		return true
	}
}

// versions holds the versions of HOT by their dates and names.
var versions = sync.OnceValue(func() map[string]version {
	all := map[string]version{}
	var functions, removed []string
	for _, step := range hotVersions {
		removed = slices.Concat(removed, strings.Fields(step.removed))
		functions = slices.DeleteFunc(slices.Concat(functions, strings.Fields(step.added)), func(name string) bool {
			return slices.Contains(removed, name)
		})
		all[step.date] = version{date: step.date, functions: functions, removed: removed}
		all[cmp.Or(step.release, step.date)] = all[step.date]
	}
	return all
})

func versionOf(template *value.Map) *version {
	if template.Has("AWSTemplateFormatVersion") {
		return &version{functions: strings.Fields(cfnFunctions + " Fn::If")}
	} else if template.Has("HeatTemplateFormatVersion") {
		return &version{functions: strings.Fields(cfnFunctions)}
	}
	name := cmp.Or(template.Text("heat_template_version"), wallaby)
	v, isKnown := versions()[name]
	if !isKnown {
		v = versions()[wallaby]
		v.unknownName = name
	}
	return &v
}

// Field reads a section or a field by its HOT name, such as depends_on, or by its CloudFormation
// name, DependsOn.
func Field(m *value.Map, name string) any {
	if m.Has(name) {
		return m.Get(name)
	}
	words := strings.Split(name, "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return m.Get(strings.Join(words, ""))
}

// Section is Field for a mapping.
func Section(m *value.Map, name string) *value.Map {
	inner, _ := Field(m, name).(*value.Map)
	return inner
}

// SplitCall returns the name and the argument of v, if it has the form of a function call.
func SplitCall(v any) (name string, argument any) {
	if m, _ := v.(*value.Map); m.Len() == 1 {
		return m.Keys()[0], m.Get(m.Keys()[0])
	}
	return "", nil
}
