package value

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// parseYAML builds values as PyYAML does, and also returns the syntax tree that they come from.
// It uses the library only for that tree, because the library reads scalars and keys by YAML 1.2.
func parseYAML(text []byte, b builder) (result any, root *yaml.Node, err error) {
	if err := checkYAML(text); err != nil {
		return nil, nil, err
	}
	documents, err := syntaxTrees(text)
	if err != nil {
		return nil, nil, syntaxError(err, text)
	}
	for _, document := range documents {
		switch v, err := b.build(document.Content[0], 0); {
		case err != nil:
			return nil, nil, syntaxError(err, text)
		case v == nil: // Empty documents are allowed.
		case result != nil:
			return nil, nil, syntaxError(faultAt(document, "a second document starts; only one is allowed"), text)
		default:
			result, root = v, document.Content[0]
		}
	}
	return result, root, nil
}

// builder makes values from a syntax tree, and tracks their size with aliases expanded.
type builder struct {
	size int
	// keepsText keeps each scalar that has no tag as its text, unless it is null.
	keepsText bool
}

// count adds a node to the size, and returns an error past a limit.
func (b *builder) count(node *yaml.Node, depth int) error {
	if b.size += nodeSize + len(node.Value); b.size > maxSize {
		return errTooLarge
	}
	if depth > maxDepth {
		return errTooDeep
	}
	return nil
}

func (b *builder) build(node *yaml.Node, depth int) (any, error) {
	node = resolveAlias(node)
	if err := b.count(node, depth); err != nil {
		return nil, err
	}
	switch tag := tagOf(node); {
	case isPlain(node) && node.Column == 1 && strings.HasPrefix(node.Value, "\ufeff"): // Heat would drop it.
		return nil, faultAt(node, "a byte order mark starts the line, as when files are joined; remove it")
	case node.Kind == yaml.ScalarNode && node.Style == 0 && b.keepsText && tag != "!!null":
		return node.Value, nil
	case node.Kind == yaml.ScalarNode:
		return scalar(node)
	case tag == "!!map" && node.Kind == yaml.MappingNode:
		return b.mapping(node, depth)
	case tag == "!!set" && node.Kind == yaml.MappingNode:
		if _, err := b.mapping(node, depth); err != nil {
			return nil, err
		}
		return b.list(membersOf(node), depth)
	case tag == "!!seq" && node.Kind == yaml.SequenceNode:
		return b.list(node.Content, depth)
	case (tag == "!!omap" || tag == "!!pairs") && holdsPairs(node):
		return b.list(pairsOf(node), depth)
	default:
		return nil, unknownTag(node)
	}
}

// membersOf lists the distinct keys of a !!set that the builder has accepted as a mapping.
func membersOf(node *yaml.Node) (members []*yaml.Node) {
	b, firstSpelling, seen := new(builder), map[string]string{}, map[string]bool{}
	entries, _ := b.withMerges(node, 0)
	for entry := range slices.Chunk(entries, 2) {
		if name, _ := b.key(resolveAlias(entry[0]), 0, firstSpelling); !seen[name] {
			member := resolveAlias(entry[0])
			if tagOf(member) == "!!value" { // A lone = is text only as a key.
				member = &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.SingleQuotedStyle, Value: name, Line: member.Line, Column: member.Column}
			}
			members, seen[name] = append(members, member), true
		}
	}
	return members
}

func holdsPairs(node *yaml.Node) bool {
	return node.Kind == yaml.SequenceNode && !slices.ContainsFunc(node.Content, func(entry *yaml.Node) bool {
		entry = resolveAlias(entry)
		return entry.Kind != yaml.MappingNode || len(entry.Content) != 2
	})
}

// pairsOf turns each entry of an !!omap or !!pairs into a list of its key and value.
func pairsOf(node *yaml.Node) []*yaml.Node {
	pairs := make([]*yaml.Node, len(node.Content))
	for i, entry := range node.Content {
		pairs[i] = &yaml.Node{Kind: yaml.SequenceNode, Content: resolveAlias(entry).Content, Line: entry.Line, Column: entry.Column}
	}
	return pairs
}

func (b *builder) list(nodes []*yaml.Node, depth int) (list []any, err error) {
	list = make([]any, len(nodes))
	for i, node := range nodes {
		if list[i], err = b.build(node, depth+1); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (b *builder) mapping(node *yaml.Node, depth int) (*Map, error) {
	entries, err := b.withMerges(node, depth)
	if err != nil {
		return nil, err
	}
	mapping := MapOf()
	firstSpelling := map[string]string{}
	for entry := range slices.Chunk(entries, 2) {
		key, err := b.key(resolveAlias(entry[0]), depth, firstSpelling)
		if err != nil {
			return nil, err
		}
		v, err := b.build(entry[1], depth+1)
		if err != nil {
			return nil, err
		}
		mapping.Set(key, v)
	}
	return mapping, nil
}

// key converts a key to text as Python's json module does. Python treats 1, 1.0 and true as the same
// key, and keeps the spelling that came first.
func (b *builder) key(node *yaml.Node, depth int, firstSpelling map[string]string) (string, error) {
	if node.Kind != yaml.ScalarNode {
		return "", faultAt(node, "a key is a list or a mapping; quote a value that starts with {{")
	}
	if tagOf(node) == "!!value" {
		return node.Value, nil
	}
	v, err := b.build(node, depth)
	if text, isText := v.(string); isText || err != nil {
		return text, err
	}
	spelling := string(JSON(v))
	identity := strings.TrimSuffix(spelling, ".0")
	switch identity {
	case "true":
		identity = "1"
	case "false", "-0":
		identity = "0"
	}
	if _, seen := firstSpelling[identity]; !seen {
		firstSpelling[identity] = spelling
	}
	return firstSpelling[identity], nil
}

// withMerges lists a mapping's keys and values. Those that `<<` merges in come first, so that the
// mapping's own entries override them.
func (b *builder) withMerges(node *yaml.Node, depth int) ([]*yaml.Node, error) {
	var merged, own []*yaml.Node
	for entry := range slices.Chunk(node.Content, 2) {
		if err := b.count(entry[0], depth); err != nil {
			return nil, err
		}
		if !isMerge(entry[0]) {
			own = append(own, entry...)
			continue
		}
		for _, source := range slices.Backward(mergeSources(resolveAlias(entry[1]))) {
			if source = resolveAlias(source); source.Kind != yaml.MappingNode {
				return nil, faultAt(entry[0], "<< takes a mapping or a list of mappings")
			}
			if err := b.count(source, depth); err != nil {
				return nil, err
			}
			entries, err := b.withMerges(source, depth+1)
			if err != nil {
				return nil, err
			}
			merged = append(merged, entries...)
		}
	}
	return append(merged, own...), nil
}

func isMerge(key *yaml.Node) bool { return tagOf(resolveAlias(key)) == "!!merge" }

// mergeSources lists what a merge key's value names: the items of a list, or else the value itself.
func mergeSources(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

func resolveAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
