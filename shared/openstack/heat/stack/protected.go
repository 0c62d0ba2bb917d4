package stack

import (
	"context"
	"slices"
	"strings"

	"tenon/shared/base/glob"
	"tenon/shared/base/option"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// checkProtectedTypes warns of a rule for a type that does not exist. A rule for one that only this stack lacks is
// no mistake, since stacks share their rules.
func (p *Planner) checkProtectedTypes(ctx context.Context, stored template.Inputs) {
	if len(p.ProtectedTypes) == 0 {
		return
	}
	known := slices.Concat(schema.Names(), stored.TypeNames(), p.Inputs.TypeNames())
	exists := func(pattern string) bool {
		return template.IsTemplateName(pattern) || slices.ContainsFunc(known, func(name string) bool {
			stem, isPattern := strings.CutSuffix(name, "*")
			return glob.Match(pattern, name) || isPattern && strings.HasPrefix(pattern, stem)
		})
	}
	suspects := slices.DeleteFunc(slices.Clone(p.ProtectedTypes), exists)
	if len(suspects) == 0 {
		return
	}
	offered, _ := p.client.TypeNames(ctx) // Without the cloud's list, the warning is still worth giving.
	known = append(known, offered...)
	for _, pattern := range slices.DeleteFunc(suspects, exists) {
		if schema, _ := p.client.Schema(ctx, pattern); schema != nil { // The list leaves out the cloud's aliases.
			continue
		}
		p.env.Warn("A rule of prevent protects nothing, since neither the cloud nor the stack has a type %s. The nearest is %s.",
			pattern, option.Nearest(pattern, known))
	}
}
