package expression

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"tenon/shared/base/value"
)

// The versions of HOT that changed more than the list of functions.
const (
	Juno    = "2014-10-16"
	Liberty = "2015-10-15"
	Newton  = "2016-10-14"
	Ocata   = "2017-02-24"
	Pike    = "2017-09-01"
	Queens  = "2018-03-02"
	Wallaby = "2021-04-16"
)

// hotVersions lists the versions of HOT in order, each with the functions that it added and removed.
var hotVersions = []struct{ date, release, added, removed string }{
	{date: "2013-05-23", added: "get_param get_resource get_attr get_file list_join str_replace resource_facade Fn::Select " + earlyFunctions},
	{date: Juno, removed: earlyFunctions},
	{date: "2015-04-30", added: "repeat digest"},
	{date: Liberty, added: "str_split", removed: "Fn::Select"},
	{date: "2016-04-08", added: "map_merge"},
	{date: Newton, release: "newton", added: "yaql map_replace if"},
	{date: Ocata, release: "ocata", added: "filter str_replace_strict"},
	{date: Pike, release: "pike", added: "make_url list_concat list_concat_unique str_replace_vstrict contains"},
	{date: Queens, release: "queens"},
	{date: "2018-08-31", release: "rocky"},
	{date: Wallaby, release: "wallaby"},
}

const (
	earlyFunctions = "Ref Fn::GetAZs Fn::Join Fn::Split Fn::Replace Fn::Base64 Fn::MemberListToMap Fn::ResourceFacade"
	cfnFunctions   = "Fn::FindInMap Fn::GetAtt Fn::Select " + earlyFunctions
)

// Version is what a template's first line means.
type Version struct {
	// date is "" for CloudFormation, which is thus older than any version of HOT.
	date string
	// removed lists the functions of earlier versions, which are errors. Those of later ones are plain data.
	functions, removed []string
	// unknownName is set for a version that is newer than this package, and so may have other functions.
	unknownName string
}

// Reserves tells whether a mapping that has only this key is a call.
func (v *Version) Reserves(name string) bool {
	return slices.Contains(v.functions, name) || slices.Contains(v.removed, name)
}

// Removed tells whether only earlier versions have a function.
func (v *Version) Removed(name string) bool { return slices.Contains(v.removed, name) }

// Functions lists the functions that the version has.
func (v *Version) Functions() []string { return slices.Clip(v.functions) }

// IsCloudFormation tells whether the template is written with CloudFormation's names.
func (v *Version) IsCloudFormation() bool { return v.date == "" }

// IsAtLeast compares the version with one of HOT.
func (v *Version) IsAtLeast(date string) bool { return v.date >= date }

// ConditionFunctions lists the functions that a condition may use.
func (v *Version) ConditionFunctions() []string {
	switch {
	case v.date == "":
		return []string{"Ref", "Fn::FindInMap", "Fn::Equals", "Fn::Not", "Fn::And", "Fn::Or"}
	case v.date < Pike:
		return []string{"get_param", "equals", "not", "and", "or"}
	default:
		return []string{"get_param", "equals", "not", "and", "or", "contains", "yaql"}
	}
}

// IsWellFormed tells whether a call is written with as many arguments as the function takes.
func (v *Version) IsWellFormed(name string, argument any) bool {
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
		return count >= 2 || count == 1 && v.date >= Liberty
	case "list_join":
		return count == 2 || count > 2 && v.date >= Liberty
	case "if":
		return count == 3 || count == 2 && v.date >= Wallaby
	default:
		return true
	}
}

// versions holds the versions of HOT by their dates and names.
var versions = sync.OnceValue(func() map[string]Version {
	all := map[string]Version{}
	var functions, removed []string
	for _, step := range hotVersions {
		removed = slices.Concat(removed, strings.Fields(step.removed))
		functions = slices.DeleteFunc(slices.Concat(functions, strings.Fields(step.added)), func(name string) bool {
			return slices.Contains(removed, name)
		})
		all[step.date] = Version{date: step.date, functions: functions, removed: removed}
		all[cmp.Or(step.release, step.date)] = all[step.date]
	}
	return all
})

// VersionNames lists what heat_template_version may be.
func VersionNames() []string { return slices.Sorted(maps.Keys(versions())) }

// IsFunction tells whether some version of HOT or CloudFormation has a function of this name.
func IsFunction(name string) bool {
	newest := versions()[Wallaby]
	return newest.Reserves(name) || slices.Contains(strings.Fields(cfnFunctions+" Fn::If"), name)
}

// Introduced returns the first version of HOT that had a function, or "".
func Introduced(function string) string {
	for _, step := range hotVersions {
		if slices.Contains(strings.Fields(step.added), function) {
			return step.date
		}
	}
	return ""
}

func versionOf(template *value.Map) *Version {
	if template.Has("AWSTemplateFormatVersion") {
		return &Version{functions: strings.Fields(cfnFunctions + " Fn::If")}
	} else if template.Has("HeatTemplateFormatVersion") {
		return &Version{functions: strings.Fields(cfnFunctions)}
	}
	name := cmp.Or(template.Text("heat_template_version"), Wallaby)
	v, isKnown := versions()[name]
	if !isKnown {
		v = versions()[Wallaby]
		v.unknownName = name
	}
	return &v
}
