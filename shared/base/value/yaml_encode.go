package value

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML writes v for people to read. Version 3 of the library quotes text in which a line ends in a space,
// so that a diff shows that space. Version 4 does not.
func YAML(v any) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(toNode(v)); err != nil {
		return string(JSON(v)) + "\n"
	}
	return out.String()
}

func toNode(v any) *yaml.Node {
	switch v := v.(type) {
	case *Map:
		node := &yaml.Node{Kind: yaml.MappingNode}
		for key, inner := range v.All() {
			node.Content = append(node.Content, toNode(key), toNode(inner))
		}
		return node
	case []string:
		return toNode(ListOf(v))
	case []any:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		for _, inner := range v {
			node.Content = append(node.Content, toNode(inner))
		}
		return node
	case string:
		node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: v}
		if plainTag(v) != "!!str" {
			node.Style = yaml.DoubleQuotedStyle
		}
		return node
	case Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: yamlNumber(v)}
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: string(JSON(v))}
	}
}

var yamlNonFinite = strings.NewReplacer("NaN", ".nan", "Infinity", ".inf")

// yamlNumber rewrites the numbers that YAML 1.1 would read as text, such as 1e+22 and NaN.
func yamlNumber(n Number) string {
	if strings.Contains(string(n), ".") {
		return string(n)
	}
	return yamlNonFinite.Replace(strings.Replace(string(n), "e", ".0e", 1))
}
