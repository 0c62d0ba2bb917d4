package lint

import (
	"cmp"
	"regexp"
	"strings"

	"tenon/shared/base/finding"
	"tenon/shared/base/lazy"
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
	var located []string
	for _, found := range newChecker(inputs, new(Catalog), new(expression.Budget)).run() {
		isFatal := found.Severity == finding.Error || found.Doubt == mayBePlugin.why
		if isFatal && found.File != "" && len(located) < maxLocated && mentions(refusal, found.Subject) {
			located = append(located, found.Position.String()+": "+found.Message)
		}
	}
	if located == nil {
		return placeNamedIn(inputs, refusal).String()
	}
	return strings.Join(located, "; ")
}

func mentions(text, word string) bool {
	isMentioned, _ := regexp.MatchString(`(^|[^\w-])`+regexp.QuoteMeta(word)+`($|[^\w-])`, text)
	return word != "" && isMentioned
}

var (
	nestedFile     = lazy.Regexp(`<([^<>]+)>`)
	namedParameter = lazy.Regexp(`Parameter (?:'([^']+)' is invalid|\(([^)]+)\) was not provided)`)
	startOfPath    = lazy.Regexp(`(?i)\b(resources|outputs)\.`)
)

// placeNamedIn follows the path in a message such as "resources.web<web.yaml>.resources.port.properties.network: ...".
func placeNamedIn(inputs template.Inputs, refusal string) value.Position {
	file, rest := inputs.Top, refusal
	for _, match := range nestedFile().FindAllStringSubmatchIndex(refusal, -1) {
		if nested := inputs.Files[refusal[match[2]:match[3]]]; nested.Template != nil {
			file, rest = nested, refusal[match[1]:]
		}
	}
	root := rootOf(file, whole)
	if match := namedParameter().FindStringSubmatch(rest); match != nil {
		return placeOfParameter(inputs, root, match[1]+match[2])
	} else if start := startOfPath().FindStringIndex(rest); start != nil {
		return placeOfPath(inputs, root, rest[start[0]:])
	}
	return value.Position{}
}

// placeOfPath goes on into a nested template where the path does, as in "resources.pool.resources[0].resources.disk".
func placeOfPath(inputs template.Inputs, root *node, path string) value.Position {
	named, rest := follow(root, path)
	if named == root || named.parent == root {
		return value.Position{}
	}
	properties := named.mapping().Map("properties")
	kind := cmp.Or(properties.Map("resource_def"), properties.Map("resource"), named.mapping()).Text("type")
	nested := inputs.Files[cmp.Or(inputs.Environment.Map(template.Registry).Text(kind), kind)]
	if start := startOfPath().FindStringIndex(rest); start != nil && nested.Template != nil {
		return cmp.Or(placeOfPath(inputs, rootOf(nested, whole), rest[start[0]:]), named.key())
	}
	return named.key()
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
func follow(n *node, path string) (_ *node, rest string) {
	var next *node
	for _, part := range append(n.fields(), n.items()...) {
		rest, isPrefix := strings.CutPrefix(path, part.name)
		if isPrefix && (rest == "" || strings.ContainsAny(rest[:1], ".:<[] ")) && (next == nil || len(part.name) > len(next.name)) {
			next = part
		}
	}
	if next == nil {
		return n, path
	}
	return follow(next, strings.TrimLeft(path[len(next.name):], ".[]"))
}
