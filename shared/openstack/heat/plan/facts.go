package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// Resource is a resource that the stack has now.
type Resource struct{ Type, Status string }

// Facts is what Heat reports about the stack. Resources are named by their paths, such as
// web/0/server.
type Facts struct {
	Resources map[string]Resource
	// Preview holds the action that Heat's preview gives each resource, or Unchanged. It is empty if
	// there is no preview.
	Preview map[string]string
	// Schema returns the properties of a type, or nil if they are not known.
	Schema func(kind string) map[string]heatapi.Property
	// Converge says that Heat will compare with the real resources. Failed says that the stack's last
	// action failed.
	Converge, Failed bool
}

// Unchanged is the preview's action for a resource that the update leaves alone.
const Unchanged = "unchanged"

// indexedFacts adds the lookups that many resources need, so that each is computed once.
type indexedFacts struct {
	Facts
	// names lists the resources of each stack, by the prefix of their paths: "" or "web/0/".
	names map[string][]string
	// paths lists every resource that exists or is in the preview, sorted.
	paths []string
	// sharedInputsDiffer tells whether the files, the registry or parameter_defaults differ. Any nested
	// stack can read those.
	sharedInputsDiffer func() bool
}

func indexFacts(facts Facts, stored, wanted template.Inputs) *indexedFacts {
	s := &indexedFacts{Facts: facts, names: map[string][]string{}}
	s.paths = value.Distinct(slices.AppendSeq(slices.Collect(maps.Keys(facts.Resources)), maps.Keys(facts.Preview)))
	for path := range facts.Resources {
		cut := strings.LastIndex(path, "/") + 1
		s.names[path[:cut]] = append(s.names[path[:cut]], path[cut:])
	}
	for _, names := range s.names {
		slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	}
	s.sharedInputsDiffer = sync.OnceValue(func() bool {
		return !value.Equal(stored.FileTexts(), wanted.FileTexts()) ||
			!value.Equal(stored.Environment.Map(template.Registry), wanted.Environment.Map(template.Registry)) ||
			!value.Equal(stored.Environment.Map(template.ParameterDefaults), wanted.Environment.Map(template.ParameterDefaults))
	})
	return s
}

// pathsUnder lists the paths that are nested in a resource, at any depth.
func (s *indexedFacts) pathsUnder(path string) []string {
	from, _ := slices.BinarySearch(s.paths, path+"/")
	to, _ := slices.BinarySearch(s.paths, path+"0") // "0" is the character after "/".
	return s.paths[from:to]
}
