package value

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v4"
)

// syntaxTrees returns the tree of each document in text.
func syntaxTrees(text []byte) ([]*yaml.Node, error) {
	trees, err := decodeAll[yaml.Node](yaml.NewDecoder(bytes.NewReader(text)).Decode)
	if err == nil {
		err = misreading(trees, text)
	}
	if err == nil {
		return trees, nil
	}
	trees, olderErr := olderTrees(text)
	if olderErr != nil {
		return nil, laterFault(text, err, olderErr)
	}
	return trees, nil
}

func decodeAll[Node any](decode func(any) error) (trees []*Node, err error) {
	for {
		tree := new(Node)
		if err := decode(tree); errors.Is(err, io.EOF) {
			return trees, nil
		} else if err != nil {
			return nil, err
		}
		trees = append(trees, tree)
	}
}
