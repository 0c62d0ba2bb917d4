package value

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"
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

// findPlaces reads data as Parse does. It returns nil for a document that is empty or invalid.
func findPlaces(file string, data []byte) *placeTree {
	text, err := Decode(data)
	if err != nil {
		return nil
	}
	start := cursor{text: text, position: Position{File: file, Line: 1, Column: 1}}
	if _, err := ParseJSON(text); err == nil {
		// gjson cannot read NaN or Infinity. Digits of the same length keep every offset.
		root := gjson.ParseBytes(replaceNonFinite(text, func(word string) string { return strings.Repeat("1", len(word)) }))
		return jsonPlaces(root, root, &start)
	} else if !errors.Is(err, ErrNotJSON) {
		return nil
	}
	_, root, _ := parseYAML(text)
	if root == nil {
		return nil
	}
	return newYAMLLines(start).places(root, root)
}

// cursor moves forward through a text, and counts lines and columns as an editor does.
type cursor struct {
	text     []byte
	offset   int
	position Position
}

// next passes one character, and returns it. It passes CRLF as one newline.
func (c *cursor) next() rune {
	if bytes.HasPrefix(c.text[c.offset:], []byte("\r\n")) {
		c.offset++
	}
	r, size := utf8.DecodeRune(c.text[c.offset:])
	c.offset += size
	c.position.Column++
	if r == '\n' || r == '\r' {
		c.position.Line++
		c.position.Column = 1
	}
	return r
}

func (c *cursor) moveTo(offset int) Position {
	for c.offset < offset {
		c.next()
	}
	return c.position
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

// yamlLines holds the position at which each line starts, by yaml.v3's count of lines. That count
// can run ahead of an editor's, because YAML 1.1 has three more line breaks.
type yamlLines []Position

func newYAMLLines(c cursor) yamlLines {
	lines := yamlLines{c.position}
	for c.offset < len(c.text) {
		if strings.ContainsRune("\n\r\u0085\u2028\u2029", c.next()) {
			lines = append(lines, c.position)
		}
	}
	return append(lines, c.position) // yaml.v3 puts an empty value at the end of the text on one more line.
}

func (lines yamlLines) position(node *yaml.Node) Position {
	position := lines[node.Line-1]
	position.Column += node.Column - 1
	return position
}

// places returns the tree of node. For the root or a list's item, key is the node itself. The
// builder has accepted the document, so it is within the limits and its keys are valid.
func (lines yamlLines) places(key, node *yaml.Node) *placeTree {
	node = resolveAlias(node)
	tree := &placeTree{place: Place{Key: lines.position(key), Value: lines.position(node)}}
	switch tag := tagOf(node); tag {
	case "!!seq":
		for _, item := range node.Content {
			tree.addItem(lines.places(item, item))
		}
	case "!!omap", "!!pairs":
		for _, pair := range pairsOf(node) {
			tree.addItem(lines.places(pair, pair))
		}
	case "!!map", "!!set":
		b, firstSpelling, members := new(builder), map[string]string{}, map[string]bool{}
		entries, _ := b.withMerges(node, 0)
		for entry := range slices.Chunk(entries, 2) {
			name, _ := b.key(resolveAlias(entry[0]), 0, firstSpelling)
			if tag == "!!map" {
				tree.add(name, lines.places(entry[0], entry[1]))
			} else if !members[name] { // A set is read as the list of its keys.
				members[name] = true
				tree.addItem(lines.places(entry[0], entry[0]))
			}
		}
	}
	return tree
}
