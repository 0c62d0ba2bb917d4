package value

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// parseYAML builds values as PyYAML does, and also returns the syntax tree that they come from.
// It uses yaml.v3 only for that tree, because the library reads scalars and keys by YAML 1.2.
func parseYAML(text []byte) (result any, root *yaml.Node, err error) {
	if err := checkYAML(text); err != nil {
		return nil, nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return result, root, nil
		} else if err != nil {
			return nil, nil, syntaxError(err, text)
		}
		switch v, err := new(builder).build(document.Content[0], 0); {
		case err != nil:
			return nil, nil, err
		case v == nil: // Empty documents are allowed.
		case result != nil:
			return nil, nil, fmt.Errorf("line %d: a second document starts; only one is allowed", document.Line)
		default:
			result, root = v, document.Content[0]
		}
	}
}

// builder makes values from a syntax tree, and tracks their size with aliases expanded.
type builder struct{ size int }

// count adds a node to the size, and returns an error past a limit.
func (b *builder) count(node *yaml.Node, depth int) error {
	if b.size += nodeSize + len(node.Value); b.size > maxSize {
		return errTooLarge
	}
	if depth > MaxDepth {
		return errTooDeep
	}
	return nil
}

func (b *builder) build(node *yaml.Node, depth int) (any, error) {
	node = resolveAlias(node)
	if err := b.count(node, depth); err != nil {
		return nil, err
	}
	restoreBareKeys(node)
	switch tag := tagOf(node); {
	case node.Kind == yaml.ScalarNode:
		return scalar(node)
	case tag == "!!map":
		return b.mapping(node, depth)
	case tag == "!!set":
		members, err := b.mapping(node, depth)
		return ListOf(members.Keys()), err
	case tag == "!!seq":
		return b.list(node.Content, depth)
	case tag == "!!omap" || tag == "!!pairs":
		return b.list(pairsOf(node), depth)
	default:
		return nil, unknownTag(node)
	}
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
		return "", fmt.Errorf("line %d: a key is a list or a mapping; quote a value that starts with {{", node.Line)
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
		if tagOf(resolveAlias(entry[0])) != "!!merge" {
			own = append(own, entry...)
			continue
		}
		sources := entry[1:]
		if list := resolveAlias(entry[1]); list.Kind == yaml.SequenceNode {
			sources = list.Content
		}
		for _, source := range slices.Backward(sources) {
			if source = resolveAlias(source); source.Kind != yaml.MappingNode {
				return nil, fmt.Errorf("line %d: << takes a mapping or a list of mappings", entry[0].Line)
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

// restoreBareKeys reads the `a:` of `{a:, b: 1}` or `[a:]` as PyYAML does: as a key with no value.
// yaml.v3 reads the colon as part of the text.
func restoreBareKeys(parent *yaml.Node) {
	if parent.Style&yaml.FlowStyle == 0 {
		return
	}
	for i, node := range parent.Content {
		name, bare := strings.CutSuffix(node.Value, ":")
		if !bare || node.Kind != yaml.ScalarNode || node.Style != 0 || name == "" {
			continue
		}
		key := &yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimRight(name, " "), Line: node.Line, Column: node.Column}
		if parent.Kind == yaml.SequenceNode {
			null := &yaml.Node{Kind: yaml.ScalarNode, Line: node.Line, Column: node.Column + utf8.RuneCountInString(node.Value)}
			parent.Content[i] = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, null}, Line: node.Line, Column: node.Column}
		} else if i%2 == 0 && parent.Content[i+1].Value == "" && parent.Content[i+1].Kind == yaml.ScalarNode {
			parent.Content[i] = key
		}
	}
}

func resolveAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
