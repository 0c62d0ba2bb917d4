package lint

import (
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/openstack/heat/expression"
)

// reportFalseCall reports a mapping that looks like a call, but that Heat takes as plain data.
func (s *stack) reportFalseCall(n *node) (isReported bool) {
	fields := n.mapping()
	if n.source != nil || fields.Len() == 0 {
		return false
	}
	if name := fields.Keys()[0]; fields.Len() == 1 {
		return s.reportMissingFunction(n.field(name))
	}
	for _, name := range fields.Keys() {
		if isDistinctive(name) && s.version.Reserves(name) {
			s.reportKey(n.field(name), unknownFunction, "%s is not called, because its mapping has other keys; check the indentation", name)
			return true
		}
	}
	return false
}

func (s *stack) reportMissingFunction(entry *node) bool {
	name, since := entry.name, expression.Introduced(entry.name)
	hasArguments := entry.kind() == aList || entry.kind() == aMapping
	switch {
	case s.version.Reserves(name):
		return false
	case expression.IsFunction(name) && (isDistinctive(name) || hasArguments):
		if since == "" || s.version.IsCloudFormation() {
			s.reportKey(entry, unknownFunction, "function %s belongs to another template format", name)
		} else {
			s.reportKey(entry, unknownFunction, "function %s needs %s", name, s.versionSince(since))
		}
		return true
	}
	for _, function := range s.version.Functions() {
		if isDistinctive(function) && option.Near(name, []string{function}, 2) != "" {
			s.reportKey(entry, unknownFunction, "unknown function %q; did you mean %q?", name, function)
			return true
		}
	}
	return false
}

// isDistinctive is false for the functions whose names are also common keys of data, such as filter.
func isDistinctive(function string) bool { return strings.ContainsAny(function, "_:") }
