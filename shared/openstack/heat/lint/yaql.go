package lint

import (
	"slices"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/openstack/heat/expression"
)

// yaqlToken matches a quoted text, a word, a number or a variable as its group, or else any one character.
var yaqlToken = lazy.Regexp(`(?s)('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` + "`(?:[^`\\\\]|\\\\.)*`" + `|\$[\pL\pN_]*|[\pL\pN_]+)|\S`)

var yaqlOperators = []string{"and", "or", "not", "in", "mod"}

func (s *stack) checkYaql(call *node) {
	if !s.checkNamedArguments(call, []string{"expression"}, "data") {
		return
	}
	written := call.field("expression").checkedWhen(validated)
	if _, isCall := s.callIn(written); isCall || !s.expect(written, badCall, "the expression of yaql", aText) {
		return
	}
	text, _ := written.text()
	s.Spend(expression.ValueCost * len(text))
	if fault := yaqlFault(text); fault != "" {
		s.report(written, badCall, call.name, "the expression of yaql has %s", fault)
	}
}

// yaqlFault finds the mistakes that show without parsing the expression. It returns "" if there is none.
func yaqlFault(text string) string {
	var closers []string
	endsOperand := false
	for _, match := range yaqlToken().FindAllStringSubmatch(text, -1) {
		token, isOperand := match[0], match[1] != "" && !slices.Contains(yaqlOperators, match[0])
		switch opener := strings.Index("([{", token); {
		case isOperand && endsOperand:
			return "two values with no operator between them"
		case token == "'" || token == `"` || token == "`":
			return "a quote that is not closed"
		case len(token) == 1 && opener >= 0:
			closers = append(closers, ")]}"[opener:opener+1])
		case len(token) == 1 && strings.Contains(")]}", token):
			if len(closers) == 0 || closers[len(closers)-1] != token {
				return "a closing bracket with no opening one"
			}
			closers, isOperand = closers[:len(closers)-1], true
		}
		endsOperand = isOperand
	}
	if len(closers) > 0 {
		return "a bracket that is not closed"
	} else if !endsOperand {
		return "no value at its end"
	}
	return ""
}
