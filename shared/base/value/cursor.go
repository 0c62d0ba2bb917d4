package value

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// cursor moves forward through a text, and counts lines and columns as an editor does.
type cursor struct {
	text     []byte
	offset   int
	position Position
}

func startOf(file string, text []byte) *cursor {
	return &cursor{text: text, position: Position{File: file, Line: 1, Column: 1}}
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

// lineBreaks are those of YAML 1.1.
const lineBreaks = "\n\r\u0085\u2028\u2029"

// yamlLines holds the position at which each line starts, by the parser's count of lines. That count
// can run ahead of an editor's, because YAML 1.1 has three more line breaks.
type yamlLines []Position

func newYAMLLines(c *cursor) yamlLines {
	lines := yamlLines{c.position}
	for c.offset < len(c.text) {
		if strings.ContainsRune(lineBreaks, c.next()) {
			lines = append(lines, c.position)
		}
	}
	return append(lines, c.position) // The parser puts an empty value at the end of the text on one more line.
}

func (lines yamlLines) position(line, column int) Position {
	position := lines[min(max(line, 1), len(lines))-1]
	position.Column += max(column, 1) - 1
	return position
}
