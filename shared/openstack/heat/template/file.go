package template

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"
	"unicode/utf8"

	"tenon/shared/base/lazy"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// File is a parsed template or, if Template is nil, plain text.
type File struct {
	Template *value.Map
	// Text is set for a template only if Heat has stored it in these words.
	Text string
	// trimmed is the template as the openstack client reads it, or nil if that is the same. The client
	// strips white space from the end of a file, so a block of text there loses its final newline.
	trimmed *value.Map
	// source is nil unless the user wrote Template as text.
	source *value.SourceMap
}

// Content returns the text that is sent to Heat, which is also what get_file gives.
func (f File) Content() string {
	if f.Template != nil && f.Text == "" {
		return string(value.JSON(f.Template))
	}
	return f.Text
}

func (f File) equal(other File) bool {
	if f.Template != nil && other.Template != nil {
		return value.Equal(f.Template, other.Template)
	}
	return f.Template == other.Template && f.Text == other.Text
}

// indentedStart matches white space before a file's first word. The openstack client strips it, and so takes a
// template in which only the first line is indented.
var indentedStart = lazy.Regexp(`\A((?:[ \t]*\r?\n)*)[ \t]+`)

// parseTemplate returns errNoVersion for a file that is not a template. It searches for a version key
// first, so that scripts and data are not parsed.
func parseTemplate(data []byte) (*value.Map, error) {
	text, err := value.Decode(data)
	if err != nil {
		return nil, err
	}
	if !mentionsVersion(text) {
		return nil, errNoVersion
	}
	template, err := value.ParseMap(text)
	if err != nil {
		return nil, err
	}
	return template, checkVersion(template)
}

func mentionsVersion(text []byte) bool {
	return slices.ContainsFunc(versionKeys, func(key string) bool { return bytes.Contains(text, []byte(key)) })
}

// MayBeTemplate is false for a file that names no template version. It is true for a broken file that mentions
// one, and for a file that misspells the key.
func MayBeTemplate(data []byte) bool {
	if startsWithVersion(data) { // Most templates do, and so need no parsing here.
		return true
	}
	text, err := value.Decode(data)
	if err != nil {
		return mentionsVersion(data)
	}
	document, err := value.ParseMap(text)
	if err != nil {
		return mentionsVersion(text)
	}
	return slices.ContainsFunc(document.Keys(), func(key string) bool { return option.Near(key, versionKeys, 3) != "" })
}

// startsWithVersion tells whether a version's key is the first thing in a file, apart from comments and `---`.
func startsWithVersion(data []byte) bool {
	for line := range bytes.Lines(data) {
		if trimmed := bytes.TrimSpace(line); len(trimmed) > 0 && trimmed[0] != '#' && string(trimmed) != "---" {
			key, _, isEntry := bytes.Cut(line, []byte(": "))
			return isEntry && slices.Contains(versionKeys, string(key))
		}
	}
	return false
}

func checkVersion(template *value.Map) error {
	if !slices.ContainsFunc(versionKeys, template.Has) {
		return errNoVersion
	}
	return nil
}

// asText returns UTF-8 unchanged. It encodes other data as the openstack client does: in base64, with
// 76 characters on a line.
func asText(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	for line := range slices.Chunk(data, 57) {
		text.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
	}
	return text.String()
}

// endsInSpace tells whether the last value in v is text that ends in white space.
func endsInSpace(v any) bool {
	switch v := v.(type) {
	case *value.Map:
		return v.Len() > 0 && endsInSpace(v.Get(v.Keys()[v.Len()-1]))
	case []any:
		return len(v) > 0 && endsInSpace(v[len(v)-1])
	case string:
		return v != strings.TrimRight(v, " \t\r\n")
	default:
		return false
	}
}
