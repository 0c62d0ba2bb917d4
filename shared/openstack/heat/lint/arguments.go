package lint

import (
	"slices"
	"strings"

	"tenon/shared/openstack/heat/expression"
)

var digests = strings.Fields("md5 sha1 sha224 sha256 sha384 sha512 sha512_224 sha512_256 sha3_224 sha3_256 sha3_384 sha3_512 blake2b blake2s sm3 ripemd160 md4 md5-sha1 mdc2 whirlpool")

func (s *stack) checkJoin(function string, arguments []*node) {
	s.argument(arguments[0], "the delimiter of "+function, false, aText)
	kinds := []string{aText, null}
	isLenient := s.version.IsAtLeast(expression.Liberty)
	if isLenient {
		kinds = append(kinds, aList, aMapping)
	}
	for _, written := range arguments[1:] {
		for _, list := range s.argument(written, "what "+function+" joins", isLenient, aList, null) {
			for _, item := range list.items() {
				for _, outcome := range s.outcomes(item) {
					if !slices.Contains(kinds, outcome.kind()) {
						s.expect(outcome, badCall, "an item of "+function, aText)
					}
				}
			}
		}
	}
}

// checkNamedArguments tells whether a call has a mapping with all its required keys.
func (s *stack) checkNamedArguments(call *node, required []string, optional ...string) (isComplete bool) {
	early := call.checkedWhen(validated)
	if _, isCall := s.callIn(call); isCall {
		s.reportKey(early, badCall, "the arguments of %s must be written out, and cannot come from another function", call.name)
		return false
	} else if !s.expect(early, badCall, "the argument of "+call.name, aMapping) {
		return false
	}
	missing := slices.DeleteFunc(slices.Clone(required), call.mapping().Has)
	refusesOthers := call.name == "yaql" || call.name == "make_url"
	s.checkKeysIf(refusesOthers || len(missing) > 0, early, badCall, "argument of "+call.name, append(required, optional...))
	if len(missing) > 0 {
		s.reportKey(call.checkedWhen(parsed), badCall, "%s needs %s", call.name, strings.Join(missing, " and "))
	}
	return len(missing) == 0
}

func (s *stack) checkReplace(call *node) {
	if !s.checkNamedArguments(call, []string{"template", "params"}) {
		return
	}
	s.argument(call.field("template"), "the template of "+call.name, false, aText)
	text, isKnown := s.valueOf(call.field("template")).text()
	for _, params := range s.argument(call.field("params"), "the params of "+call.name, false, aMapping) {
		for _, param := range params.fields() {
			s.Spend(len(text) / 16)
			if call.name != "str_replace" && isKnown && !strings.Contains(text, param.name) && s.valueOf(param).v != nil {
				s.reportKey(param, badCall, "the template of %s does not contain this placeholder", call.name)
			}
			if kind := s.valueOf(param).kind(); (kind == aList || kind == aMapping) && !s.version.IsAtLeast(expression.Liberty) && !s.reportFalseCall(param) {
				s.report(param, badCall, param.name, "%s as a replacement needs %s", kind, s.versionSince(expression.Liberty))
			}
		}
	}
}

func (s *stack) checkRepeat(call *node) {
	if !s.checkNamedArguments(call, []string{"for_each", "template"}, "permutations") {
		return
	}
	kinds := []string{aList, null}
	if s.version.IsAtLeast(expression.Newton) {
		kinds = append(kinds, aMapping)
	}
	pattern := s.valueOf(call.field("template"))
	replacesText := pattern.kind() == aText || pattern.mapping().Len() > 0
	for _, loops := range s.argument(call.field("for_each"), "for_each", false, aMapping) {
		for _, loop := range loops.fields() {
			for _, list := range s.argument(loop, "a value of for_each", false, kinds...) {
				for _, item := range list.items() {
					if replacesText {
						s.argument(item, "an item of for_each", false, aText)
					}
				}
			}
		}
	}
}

// checkPair is for the functions that take a list of two values, which another function may give.
func (s *stack) checkPair(call *node) {
	list := s.valueOf(call)
	arguments := list.items()
	switch {
	case !list.isKnown():
	case len(arguments) < 2 || len(arguments) > 2 && call.name != "str_split":
		s.reportKey(call, badCall, "%s takes %s", call.name, usages[call.name])
	case call.name == "map_replace":
		s.argument(arguments[0], "what map_replace is applied to", false, aMapping, null)
		for _, replacements := range s.argument(arguments[1], "the replacements of map_replace", false, aMapping, null) {
			s.checkKeys(replacements, badCall, "key of map_replace", []string{"keys", "values"})
		}
	case call.name == "digest":
		s.argument(arguments[1], "what digest is applied to", false, aText)
		if name, isText := s.valueOf(arguments[0]).text(); isText && !slices.Contains(digests, strings.ToLower(name)) {
			s.report(arguments[0], badCall, call.name, "digest takes an algorithm such as sha256 or sha512")
		}
	default:
		s.argument(arguments[1], "what str_split is applied to", false, aText, null)
		s.checkSplitIndex(arguments)
	}
}

func (s *stack) checkSplitIndex(arguments []*node) {
	delimiter, _ := s.valueOf(arguments[0]).text()
	text, isKnown := s.valueOf(arguments[1]).text()
	if len(arguments) < 3 || !s.checkType(s.valueOf(arguments[2]), "integer", "the index of str_split") || !isKnown || delimiter == "" {
		return
	}
	parts := float64(strings.Count(text, delimiter) + 1)
	if index, isNumber := asFloat(s.valueOf(arguments[2]).v); isNumber && (index >= parts || index <= -parts-1) {
		s.report(arguments[2], badCall, "str_split", "the index of str_split is past the end of the list")
	}
}

func (s *stack) checkURL(call *node) {
	texts := []string{"scheme", "username", "password", "host", "path"}
	if !s.checkNamedArguments(call, nil, append(texts, "port", "query", "fragment")...) {
		return
	}
	for _, part := range call.fields() {
		switch what := "the " + part.name + " of make_url"; {
		case slices.Contains(texts, part.name):
			s.argument(part, what, false, aText)
		case part.name == "query":
			s.argument(part, what, false, aMapping)
		case part.name == "port":
			for _, port := range s.outcomes(part) {
				if number, isKnown := asFloat(port.v); s.checkType(port, "integer", what) && isKnown && (number < 1 || number >= 1<<16) {
					s.report(port, badCall, call.name, "%s must be from 1 to 65535", what)
				}
			}
		}
	}
}

func (s *stack) checkMapKeys(keys []*node) {
	mapping := s.section("mappings").mapping()
	for _, key := range keys {
		name, isText := s.valueOf(key).text()
		if !isText {
			return
		} else if !mapping.Has(name) {
			s.report(key, badCall, "Fn::FindInMap", "the template's Mappings do not have this key")
			return
		}
		mapping = mapping.Map(name)
	}
}

func (s *stack) checkItems(call *node, kind string) {
	for _, list := range s.argument(call, "the argument of "+call.name, call.name == "map_merge", aList) {
		for _, item := range list.items() {
			s.argument(item, "an item of "+call.name, false, kind, null)
		}
	}
}
