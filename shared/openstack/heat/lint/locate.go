package lint

import (
	"regexp"
	"slices"
	"strings"

	"tenon/shared/base/finding"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/template"
)

// maxLocated is how many findings a refusal's message gains.
const maxLocated = 3

// Locate says where in the user's files the cause of Heat's refusal is. It returns "" if it cannot tell.
func Locate(inputs template.Inputs, refusal string) string {
	if inputs.Top.Template == nil {
		return ""
	}
	words := strings.FieldsFunc(refusal, func(r rune) bool { return strings.ContainsRune(` '"()[]{}<>.,`, r) })
	var located []string
	for _, found := range newChecker(inputs, Shipped{}, new(expression.Budget)).run() {
		isFatal := found.Severity == finding.Error || found.Rule == unknownType || found.Rule == unknownConstraint
		isNamed := slices.Contains(words, found.Subject) || slices.Contains(words, found.Subject+":") || len(found.Subject) > 8 && strings.Contains(refusal, found.Subject)
		if isFatal && isNamed && found.File != "" && len(located) < maxLocated {
			problem, _, _ := strings.Cut(found.Message, onlyAWarning)
			located = append(located, found.Position.String()+": "+problem)
		}
	}
	if located == nil {
		return placeNamedIn(inputs, refusal).String()
	}
	return strings.Join(located, "; ")
}

var (
	nestedFile     = regexp.MustCompile(`<([^<>]+)>`)
	namedParameter = regexp.MustCompile(`Parameter (?:'([^']+)' is invalid|\(([^)]+)\) was not provided)`)
	startOfPath    = regexp.MustCompile(`(?i)\b(resources|outputs)\.`)
)

// placeNamedIn follows the path in a message such as "resources.web<web.yaml>.resources.port.properties.network: ...".
func placeNamedIn(inputs template.Inputs, refusal string) value.Position {
	file, rest := inputs.Top, refusal
	for _, match := range nestedFile.FindAllStringSubmatchIndex(refusal, -1) {
		if nested := inputs.Files[refusal[match[2]:match[3]]]; nested.Template != nil {
			file, rest = nested, refusal[match[1]:]
		}
	}
	root := &node{v: file.Template, surroundings: surroundings{places: file.Place}}
	if match := namedParameter.FindStringSubmatch(rest); match != nil {
		return placeOfParameter(inputs, root, match[1]+match[2])
	} else if start := startOfPath.FindStringIndex(rest); start != nil {
		if named := follow(root, rest[start[0]:]); named != root && named.parent != root {
			return named.key()
		}
	}
	return value.Position{}
}

// placeOfParameter prefers the environment that gives the value to the declaration.
func placeOfParameter(inputs template.Inputs, root *node, name string) value.Position {
	for _, section := range []string{template.Parameters, template.ParameterDefaults} {
		if place, found := inputs.EnvironmentPlace(section, name); found {
			return place.Key
		} else if inputs.Environment.Map(section).Has(name) {
			break
		}
	}
	for _, section := range []string{"parameters", expression.InCloudFormation("parameters")} {
		if declaration := root.field(section).field(name); !declaration.isAbsent {
			return declaration.key()
		}
	}
	return value.Position{}
}

// follow goes as far along a path as the template has it. A key may itself hold a dot, so the longest wins.
func follow(n *node, path string) *node {
	var next *node
	for _, part := range append(n.fields(), n.items()...) {
		rest, isPrefix := strings.CutPrefix(path, part.name)
		if isPrefix && (rest == "" || strings.ContainsAny(rest[:1], ".:<[] ")) && (next == nil || len(part.name) > len(next.name)) {
			next = part
		}
	}
	if next == nil {
		return n
	}
	return follow(next, strings.TrimLeft(path[len(next.name):], ".[]"))
}
