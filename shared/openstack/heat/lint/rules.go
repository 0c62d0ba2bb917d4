package lint

import "tenon/shared/base/finding"

// Rules lists the kinds of finding.
var Rules []finding.Rule

func rule(id, summary string) finding.Rule {
	Rules = append(Rules, finding.Rule{ID: id, Summary: summary})
	return Rules[len(Rules)-1]
}

var (
	unreadableFile    = rule("unreadable-file", "A file is missing, is not valid YAML, has no template version, or includes itself")
	badStructure      = rule("structure", "A section, a parameter, a resource or an output is not written as Heat takes it")
	unknownVersion    = rule("unknown-version", "Heat has no such template version")
	unknownType       = rule("unknown-type", "Heat ships no such resource type, and the registry does not map it")
	unknownProperty   = rule("unknown-property", "The type or the nested template has no such property")
	unknownAttribute  = rule("unknown-attribute", "The resource has no such attribute")
	unknownParameter  = rule("unknown-parameter", "The template declares no such parameter")
	unknownResource   = rule("unknown-resource", "The template has no such resource, or its condition is false")
	unknownCondition  = rule("unknown-condition", "The template defines no such condition")
	unknownFunction   = rule("unknown-function", "The template's version has no such function")
	unknownConstraint = rule("unknown-constraint", "Heat ships no such custom constraint")
	missingProperty   = rule("missing-property", "A required property is left out")
	wrongType         = rule("wrong-type", "A value is not of the type that its property or parameter takes")
	brokenConstraint  = rule("constraint", "A value breaks a constraint")
	badCombination    = rule("combination", "Properties do not fit together")
	badCall           = rule("function-call", "A function or a condition gets arguments that it does not take")
	cycle             = rule("cycle", "Resources or conditions depend on each other, or the registry nests templates without end")
	deprecated        = rule("deprecated", "Heat has deprecated a type or a property")
	unusedParameter   = rule("unused-parameter", "Nothing reads a parameter")
	hiddenOutput      = rule("hidden-output", "A hidden parameter reaches an output, which Heat shows in clear")
	duplicateKey      = rule("duplicate-key", "A key is written twice, so its first value is lost")
	pastLimit         = rule("limit", "The templates are too large to check whole")
)
