package value

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"tenon/shared/base/lazy"
)

// misreading returns an error for the forms that version 4 of the parser reads without complaint,
// and Heat reads as another value or refuses.
func misreading(trees []*yaml.Node, text []byte) error {
	for _, tree := range trees {
		if err := misreadingBelow(tree); err != nil {
			return err
		}
	}
	if len(trees) == 0 || !endsInBlankLine(text) {
		return nil
	}
	// Version 4 adds a line break to that blank line, which changes the value of a block of text that ends there.
	if last := lastLeaf(trees[len(trees)-1]); last.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		return faultAt(last, "this block of text ends in a line of white space; end the file with a line break")
	}
	return nil
}

func misreadingBelow(parent *yaml.Node) error {
	inBrackets := parent.Style&yaml.FlowStyle != 0
	for i, node := range parent.Content {
		isPlainKey := parent.Kind == yaml.MappingNode && i%2 == 0 && isPlain(node)
		switch {
		case inBrackets && isPlain(node) && strings.IndexAny(node.Value, "?:") == 0: // To Heat these mark a key and a value.
			return faultAt(node, "quote a value that starts with ? or : inside brackets")
		case node.Anchor != "" && !anchorName().MatchString(node.Anchor): // To Heat the name in `&a:b` ends at the colon.
			return faultAt(node, "an anchor's name takes only letters, digits, - and _; quote a value that starts with &")
		case isPlainKey && node.Value == "":
			return faultAt(node, "a key is missing before the colon")
		case isPlainKey && inBrackets && strings.ContainsAny(node.Value, " \n") && parent.Content[i+1].Line > node.Line:
			return faultAt(node, "a key seems to run over several lines; look for a missing comma, or a comment that does not start with #")
		}
		if err := misreadingBelow(node); err != nil {
			return err
		}
	}
	return nil
}

var anchorName = lazy.Regexp(`^[\w-]+$`)

func isPlain(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Style&^yaml.TaggedStyle == 0
}

// endsInBlankLine tells whether the last line is only white space, and has no line break.
func endsInBlankLine(text []byte) bool {
	trimmed := bytes.TrimRight(text, " \t")
	last, _ := utf8.DecodeLastRune(trimmed)
	return len(trimmed) < len(text) && strings.ContainsRune(lineBreaks, last)
}

func lastLeaf(node *yaml.Node) *yaml.Node {
	for len(node.Content) > 0 {
		node = node.Content[len(node.Content)-1]
	}
	return node
}
