package value

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// misreading returns an error for the forms that version 4 of the parser reads without complaint,
// but as another value than Heat does.
func misreading(trees []*yaml.Node, text []byte) error {
	for _, tree := range trees {
		if err := misreadingBelow(tree); err != nil {
			return err
		}
	}
	if len(trees) == 0 || !endsInBlankLine(text) {
		return nil
	}
	// Version 4 gives that line a line break, which becomes a part of a block of text.
	if last := lastLeaf(trees[len(trees)-1]); last.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		return faultAt(last, "this block of text ends in a line of white space; end the file with a line break")
	}
	return nil
}

func misreadingBelow(parent *yaml.Node) error {
	for _, node := range parent.Content {
		// To Heat, a leading ? or : in brackets marks a key or a value, and the name of the anchor in `&a:b` ends at the colon.
		if parent.Style&yaml.FlowStyle != 0 && isPlain(node) && strings.IndexAny(node.Value, "?:") == 0 {
			return faultAt(node, "quote a value that starts with ? or : inside brackets")
		}
		if node.Anchor != "" && !anchorName.MatchString(node.Anchor) {
			return faultAt(node, "an anchor's name takes only letters, digits, - and _; quote a value that starts with &")
		}
		if err := misreadingBelow(node); err != nil {
			return err
		}
	}
	return nil
}

var anchorName = regexp.MustCompile(`^[\w-]+$`)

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
