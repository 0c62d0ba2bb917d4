package value

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v4"
)

// syntaxTrees returns the tree of each document in text. The error is always that of version 4 of the
// parser, because version 3 often names the wrong line.
func syntaxTrees(text []byte) ([]*yaml.Node, error) {
	trees, err := decodeAll[yaml.Node](yaml.NewDecoder(bytes.NewReader(text)).Decode)
	if err == nil {
		err = misreading(trees, text)
	}
	if err != nil {
		if older, ok := olderTrees(text); ok {
			return older, nil
		}
	}
	return trees, err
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
