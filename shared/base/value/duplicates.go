package value

import (
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"
)

// Duplicate is a key that is written again in one mapping, so that its earlier value is lost.
type Duplicate struct {
	// Path leads to the key, and ends with it.
	Path []string
	// First and Again are where the key starts each time.
	First, Again Position
}

// Duplicates lists the repeated keys in the order of the text. Overriding a key that `<<` merges in is
// not a repeat, and a mapping that has aliases is listed only where it is written.
func (s *SourceMap) Duplicates() []Duplicate {
	if s == nil {
		return nil
	}
	return slices.Clone(s.layout().duplicates)
}

// firstKeys holds where each key of one mapping is first written.
type firstKeys map[string]Position

// see notes the key at the end of path, and returns a Duplicate if it was seen before.
func (keys firstKeys) see(path []string, at Position) []Duplicate {
	key := path[len(path)-1]
	if first, seen := keys[key]; seen {
		return []Duplicate{{Path: slices.Clone(path), First: first, Again: at}}
	}
	keys[key] = at
	return nil
}

func jsonDuplicates(path []string, node gjson.Result, c *cursor) (found []Duplicate) {
	if node.Type != gjson.JSON {
		return nil
	}
	keys := firstKeys{}
	node.ForEach(func(key, child gjson.Result) bool {
		path := append(path, key.String()) // A list's keys are its indexes.
		if node.IsObject() {
			found = append(found, keys.see(path, c.moveTo(key.Index))...)
		}
		found = append(found, jsonDuplicates(path, child, c)...)
		return true
	})
	return found
}

func (lines yamlLines) duplicates(path []string, node *yaml.Node) (found []Duplicate) {
	if node.Kind != yaml.MappingNode {
		for i, item := range node.Content {
			found = append(found, lines.duplicates(append(path, strconv.Itoa(i)), item)...)
		}
		return found
	}
	keys, firstSpelling := firstKeys{}, map[string]string{}
	for entry := range slices.Chunk(node.Content, 2) {
		if isMerge(entry[0]) {
			for _, source := range mergeSources(entry[1]) {
				found = append(found, lines.duplicates(path, source)...)
			}
			continue
		}
		name, _ := new(builder).key(resolveAlias(entry[0]), 0, firstSpelling)
		path := append(path, name)
		found = append(found, keys.see(path, lines.position(entry[0].Line, entry[0].Column))...)
		found = append(found, lines.duplicates(path, entry[1])...)
	}
	return found
}
