package value

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parseYAML builds values as PyYAML does. yaml.v3 only supplies the syntax tree, since its own
// reading of scalars and keys is YAML 1.2's.
func parseYAML(text []byte) (any, error) {
	if err := checkYAML(text); err != nil {
		return nil, err
	}
	var first any
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return first, nil
		} else if err != nil {
			return nil, syntaxError(err, text)
		}
		v, err := new(builder).build(document.Content[0], 0)
		if err != nil {
			return nil, err
		}
		if first == nil {
			first = v
		} else if v != nil {
			return nil, fmt.Errorf("line %d: a second document starts; only one is allowed", document.Line)
		}
	}
}

var (
	unknownAnchor = regexp.MustCompile(`unknown anchor '(.*)'`)
	oddSpace      = regexp.MustCompile(`(?m)(^ *|:)\x{a0}`)
)

func syntaxError(err error, text []byte) error {
	lineOf := func(offset int) int { return 1 + bytes.Count(text[:max(offset, 0)], []byte("\n")) }
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.Contains(message, "exceeded max depth") {
		return errTooDeep
	}
	if match := unknownAnchor.FindStringSubmatch(message); match != nil {
		// The library quotes the name, which may be an unquoted password.
		line := lineOf(bytes.Index(text, []byte("*"+match[1])))
		return fmt.Errorf("line %d: an alias has no anchor; quote a value that starts with *", line)
	}
	if !strings.HasPrefix(message, "line ") && !strings.Contains(message, "control characters") {
		message = "line 1: " + message // The library leaves the first line unnumbered.
	}
	if strings.Contains(message, "cannot start any token") {
		message += " (indent with spaces, not tabs, and quote a value that starts with @, % or `)"
	}
	if at := oddSpace.FindIndex(text); at != nil {
		message += fmt.Sprintf(" (line %d has a no-break space; type a plain one)", lineOf(at[0]))
	}
	return errors.New(message)
}

type builder struct{ size int }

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
	node = target(node)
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
		pairs := make([]*yaml.Node, len(node.Content))
		for i, entry := range node.Content {
			pairs[i] = &yaml.Node{Kind: yaml.SequenceNode, Content: target(entry).Content}
		}
		return b.list(pairs, depth)
	default:
		return nil, unknownTag(node)
	}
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
		key, err := b.key(target(entry[0]), depth, firstSpelling)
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

// key spells a key as JSON does. In Python 1, 1.0 and true are one key, spelled as it first was.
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

// withMerges lists a mapping's keys and values, those that `<<` brings in first so that its own win.
func (b *builder) withMerges(node *yaml.Node, depth int) ([]*yaml.Node, error) {
	var merged, own []*yaml.Node
	for entry := range slices.Chunk(node.Content, 2) {
		if err := b.count(entry[0], depth); err != nil {
			return nil, err
		}
		if tagOf(target(entry[0])) != "!!merge" {
			own = append(own, entry...)
			continue
		}
		sources := entry[1:]
		if list := target(entry[1]); list.Kind == yaml.SequenceNode {
			sources = list.Content
		}
		for _, source := range slices.Backward(sources) {
			if source = target(source); source.Kind != yaml.MappingNode {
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
// yaml.v3 takes the colon for part of the text.
func restoreBareKeys(parent *yaml.Node) {
	if parent.Style&yaml.FlowStyle == 0 {
		return
	}
	for i, node := range parent.Content {
		name, bare := strings.CutSuffix(node.Value, ":")
		if !bare || node.Kind != yaml.ScalarNode || node.Style != 0 || name == "" {
			continue
		}
		key := &yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimRight(name, " "), Line: node.Line}
		if parent.Kind == yaml.SequenceNode {
			parent.Content[i] = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, {Kind: yaml.ScalarNode}}}
		} else if i%2 == 0 && parent.Content[i+1].Value == "" && parent.Content[i+1].Kind == yaml.ScalarNode {
			parent.Content[i] = key
		}
	}
}

func target(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func unknownTag(node *yaml.Node) error {
	return fmt.Errorf("line %d: unknown tag or special value; quote a value that starts with ! or is = or <<", node.Line)
}
