package template

import "strings"

// IsPattern tells whether a key of the registry stands for many types, as OS::Nova::* does.
func IsPattern(key string) bool { return strings.HasSuffix(key, "*") }

// FitsPattern tells whether a type starts with what a pattern has before its star.
func FitsPattern(typeName, pattern string) bool {
	return strings.HasPrefix(typeName, strings.TrimSuffix(pattern, "*"))
}

// MapByPattern returns what the entry `pattern: target` makes of a type that fits the pattern. A star at the
// end of target stands for the text that the pattern's star matched.
func MapByPattern(typeName, pattern, target string) string {
	if stem, hasStar := strings.CutSuffix(target, "*"); hasStar {
		return stem + typeName[len(pattern)-1:]
	}
	return target
}
