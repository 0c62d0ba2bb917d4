package value

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// faultAt reports a fault in the syntax tree in the parser's own terms, so that syntaxError places both alike.
func faultAt(node *yaml.Node, problem string) error {
	return yaml.NewLoadError(yaml.ConstructorStage, problem, yaml.Mark{Line: node.Line, Column: node.Column}, nil)
}

func unknownTag(node *yaml.Node) error {
	return faultAt(node, "unknown tag, misplaced tag or special value; quote a value that starts with ! or is = or <<")
}

// rewordings replace the parser's messages that quote the text, which may be an unquoted password, or
// that need a hint. Each is found by the start of the message.
var rewordings = [][2]string{
	{"unknown anchor", "an alias has no anchor; quote a value that starts with *"},
	{"found character '", "a tag has a character that is not allowed; quote a value that starts with !"},
	{"control characters", "control characters are not allowed"},
	{"found character that cannot", "found character that cannot start any token (indent with spaces, not tabs, and quote a value that starts with @, % or `, or is a lone -)"},
	{"found incompatible YAML", "only YAML 1.1 is read; remove the %YAML line"},
}

// likelyMistakes are those that the parser's message does not name, and that may lie before the place where it stops.
// Each pattern ends on the line of the mistake.
var likelyMistakes = []struct{ message, pattern, hint string }{
	{"", `(?m)^[ -]*([\w:.-]+:)?\x{a0}`, "has a no-break space; type a plain one"},
	{"", "(?m)^```", "is a Markdown fence; remove it"},
	{"", `(?s)\A\s*([\[{].*?[\s,])?/[/*]`, "has a comment, which JSON does not allow"},
	{"did not find expected ','", `[\[{,]\s*\w+:[\[{]`, "needs a space after a colon"},
}

// likelyMistake returns a hint to append to the parser's message, or "". It compiles the patterns here, so that
// only a text with an error pays for them.
func likelyMistake(message string, text []byte) string {
	for _, suspect := range likelyMistakes {
		if !strings.HasPrefix(message, suspect.message) {
			continue
		}
		if found := regexp.MustCompile(suspect.pattern).FindIndex(text); found != nil {
			return fmt.Sprintf(" (line %d %s)", startOf("", text).moveTo(found[1]).Line, suspect.hint)
		}
	}
	return ""
}

// syntaxError turns the parser's error into a *SyntaxError, with a hint at the likely mistake.
func syntaxError(err error, text []byte) error {
	fault, isFault := errors.AsType[*yaml.LoadError](err)
	if !isFault {
		return err
	}
	if strings.Contains(fault.Message, "exceeded max depth") {
		return errTooDeep
	}
	problem := fault.Message
	for _, rewording := range rewordings {
		if strings.HasPrefix(fault.Message, rewording[0]) {
			problem = rewording[1]
		}
	}
	lines := newYAMLLines(startOf("", text))
	at, start := lines.position(fault.Mark.Line, fault.Mark.Column), lines.position(fault.ContextMark.Line, fault.ContextMark.Column)
	switch {
	case fault.Stage == yaml.ReaderStage:
		at = startOf("", text).moveTo(min(fault.Mark.Index, len(text)))
	case fault.ContextMsg == "":
	case fault.Message == "could not find expected ':'", at == lines[len(lines)-1]:
		at = start // The parser noticed only later that what starts here is not finished.
	case start.Line != at.Line:
		problem += fmt.Sprintf(" (%s that starts on line %d)", fault.ContextMsg, start.Line)
	}
	if fault.Stage != yaml.ConstructorStage {
		problem += likelyMistake(fault.Message, text)
	}
	return errorAt(at, problem)
}
