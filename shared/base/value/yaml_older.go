package value

import (
	"bytes"
	"errors"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	older "go.yaml.in/yaml/v3"
	"go.yaml.in/yaml/v4"
	"tenon/shared/base/lazy"
)

// olderTrees reads text with version 3 of the parser. Version 4 follows YAML 1.2 in refusing a few forms
// that Heat takes, such as the lone dash of `list_join: [-, [a, b]]`, and has no option to allow them.
func olderTrees(text []byte) (trees []*yaml.Node, _ error) {
	documents, err := decodeAll[older.Node](older.NewDecoder(bytes.NewReader(text)).Decode)
	anchors := map[*older.Node]*yaml.Node{}
	for _, document := range documents {
		trees = append(trees, fromOlder(document, anchors))
	}
	return trees, err
}

// maxSearched is the size up to which a text is parsed many times to find a fault. It is twice Heat's limit on a template.
const maxSearched = 1 << 20

var olderLineNumber = lazy.Regexp(`^yaml: (line \d+: )?`)

// laterFault returns the fault that version 3 finds, if that lies beyond version 4's. The earlier one is then only
// a form that version 4 lacks. Version 3 often names the wrong line, so this searches for the shortest start of
// the text that has the same fault.
func laterFault(text []byte, newer, olderErr error) error {
	first, isPlaced := errors.AsType[*yaml.LoadError](newer)
	if !isPlaced || first.Stage == yaml.ReaderStage || len(text) > maxSearched {
		return newer
	}
	lines := slices.Collect(bytes.Lines(text))
	failsAlike := func(count int) bool {
		_, err := olderTrees(bytes.Join(lines[:min(count, len(lines))], nil))
		return err != nil && err.Error() == olderErr.Error()
	}
	line := sort.Search(len(lines), failsAlike)
	if line <= first.Mark.Line {
		return newer
	}
	return yaml.NewLoadError(yaml.ParserStage, olderLineNumber().ReplaceAllString(olderErr.Error(), ""), yaml.Mark{Line: line, Column: 1}, nil)
}

func fromOlder(old *older.Node, anchors map[*older.Node]*yaml.Node) *yaml.Node {
	node := &yaml.Node{
		Kind: yaml.Kind(old.Kind), Style: yaml.Style(old.Style), Tag: old.Tag, Value: old.Value,
		Alias: anchors[old.Alias], Line: old.Line, Column: old.Column,
	}
	if old.Anchor != "" {
		anchors[old] = node
	}
	node.Content = slices.Grow(node.Content, len(old.Content))
	for _, child := range old.Content {
		node.Content = append(node.Content, fromOlder(child, anchors))
	}
	restoreBareKeys(node)
	return node
}

// restoreBareKeys reads the `a:` of `{a:, b: 1}` or `[a:]` as PyYAML does: as a key with no value.
// Version 3 reads the colon as part of the text.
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
		} else if i%2 == 0 && parent.Content[i+1].Value == "" && isPlain(parent.Content[i+1]) {
			parent.Content[i] = key
		}
	}
}
