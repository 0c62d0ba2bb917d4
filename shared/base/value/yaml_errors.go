package value

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	unknownAnchor = regexp.MustCompile(`unknown anchor '(.*)'`)
	noBreakSpace  = regexp.MustCompile(`(?m)(^ *|:)\x{a0}`)
)

// syntaxError rewrites an error of yaml.v3 with a line number and a hint at the likely mistake.
func syntaxError(err error, text []byte) error {
	lineOf := func(offset int) int { return 1 + bytes.Count(text[:max(offset, 0)], []byte("\n")) }
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.Contains(message, "exceeded max depth") {
		return errTooDeep
	}
	if match := unknownAnchor.FindStringSubmatch(message); match != nil {
		// The library's message shows the alias, which may be an unquoted password, so it is not used.
		line := lineOf(bytes.Index(text, []byte("*"+match[1])))
		return fmt.Errorf("line %d: an alias has no anchor; quote a value that starts with *", line)
	}
	if !strings.HasPrefix(message, "line ") && !strings.Contains(message, "control characters") {
		message = "line 1: " + message // The library gives no number for the first line.
	}
	if strings.Contains(message, "cannot start any token") {
		message += " (indent with spaces, not tabs, and quote a value that starts with @, % or `)"
	}
	if at := noBreakSpace.FindIndex(text); at != nil {
		message += fmt.Sprintf(" (line %d has a no-break space; type a plain one)", lineOf(at[0]))
	}
	return errors.New(message)
}

func unknownTag(node *yaml.Node) error {
	return fmt.Errorf("line %d: unknown tag or special value; quote a value that starts with ! or is = or <<", node.Line)
}
