package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

// survey is the facts, with what many resources ask of them worked out once.
type survey struct {
	Facts
	// names lists the resources of each stack, by the start of their paths: "" or "web/0/".
	names map[string][]string
	// paths lists, sorted, all that exists or is previewed.
	paths []string
	// surroundingsDiffer tells whether anything differs that a nested stack could read without being passed it.
	surroundingsDiffer func() bool
}

func newSurvey(facts Facts, stored, wanted template.Inputs) *survey {
	s := &survey{Facts: facts, names: map[string][]string{}}
	s.paths = value.Distinct(slices.AppendSeq(slices.Collect(maps.Keys(facts.Resources)), maps.Keys(facts.Preview)))
	for path := range facts.Resources {
		cut := strings.LastIndex(path, "/") + 1
		s.names[path[:cut]] = append(s.names[path[:cut]], path[cut:])
	}
	for _, names := range s.names {
		slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	}
	s.surroundingsDiffer = sync.OnceValue(func() bool {
		return !value.Equal(stored.FileTexts(), wanted.FileTexts()) ||
			!value.Equal(stored.Environment.Map(template.Registry), wanted.Environment.Map(template.Registry)) ||
			!value.Equal(stored.Environment.Map(template.ParameterDefaults), wanted.Environment.Map(template.ParameterDefaults))
	})
	return s
}

// below lists the paths that are nested in a resource, at any depth.
func (s *survey) below(path string) []string {
	from, _ := slices.BinarySearch(s.paths, path+"/")
	to, _ := slices.BinarySearch(s.paths, path+string('/'+1))
	return s.paths[from:to]
}
