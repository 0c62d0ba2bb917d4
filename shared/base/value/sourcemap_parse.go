package value

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"
)

// placeTree has the shape of a value. Its children are named by key, or by index in decimal.
type placeTree struct {
	place    Place
	children map[string]*placeTree
}

func (t *placeTree) add(step string, child *placeTree) {
	if t.children == nil {
		t.children = map[string]*placeTree{}
	}
	t.children[step] = child
}

func (t *placeTree) addItem(child *placeTree) { t.add(strconv.Itoa(len(t.children)), child) }

// layout is what a SourceMap knows of a document. It is empty for one that is empty or invalid.
type layout struct {
	root       *placeTree
	duplicates []Duplicate
}

// findLayout reads data as Parse does.
func findLayout(file string, data []byte) layout {
	text, err := Decode(data)
	if err != nil {
		return layout{}
	}
	if _, err := ParseJSON(text); err == nil {
		root := jsonInPlace(text)
		return layout{jsonPlaces(root, root, startOf(file, text)), jsonDuplicates(nil, root, startOf(file, text))}
	} else if !errors.Is(err, errNotJSON) {
		return layout{}
	}
	_, root, _ := parseYAML(text, builder{})
	if root == nil {
		return layout{}
	}
	lines := newYAMLLines(startOf(file, text))
	return layout{lines.places(root, root), lines.duplicates(nil, root)}
}

// jsonInPlace parses JSON for its offsets alone. gjson cannot read NaN or Infinity, so digits of the
// same length stand in for them.
func jsonInPlace(text []byte) gjson.Result {
	return gjson.ParseBytes(replaceNonFinite(text, func(word string) string { return strings.Repeat("1", len(word)) }))
}

// jsonPlaces returns the tree of node. For the root or a list's item, key is the node itself.
func jsonPlaces(key, node gjson.Result, c *cursor) *placeTree {
	tree := &placeTree{place: Place{Key: c.moveTo(key.Index), Value: c.moveTo(node.Index)}}
	if node.Type != gjson.JSON {
		return tree
	}
	node.ForEach(func(key, child gjson.Result) bool {
		if node.IsArray() {
			tree.addItem(jsonPlaces(child, child, c))
		} else {
			tree.add(key.Str, jsonPlaces(key, child, c))
		}
		return true
	})
	return tree
}

// places returns the tree of node. For the root or a list's item, key is the node itself. The
// builder has accepted the document, so it is within the limits and its keys are valid.
func (lines yamlLines) places(key, node *yaml.Node) *placeTree {
	node = resolveAlias(node)
	tree := &placeTree{place: Place{Key: lines.position(key.Line, key.Column), Value: lines.position(node.Line, node.Column)}}
	var items []*yaml.Node
	switch tagOf(node) {
	case "!!seq":
		items = node.Content
	case "!!omap", "!!pairs":
		items = pairsOf(node)
	case "!!set":
		items = membersOf(node)
	case "!!map":
		b, firstSpelling := new(builder), map[string]string{}
		entries, _ := b.withMerges(node, 0)
		for entry := range slices.Chunk(entries, 2) {
			name, _ := b.key(resolveAlias(entry[0]), 0, firstSpelling)
			tree.add(name, lines.places(entry[0], entry[1]))
		}
	}
	for _, item := range items {
		tree.addItem(lines.places(item, item))
	}
	return tree
}
