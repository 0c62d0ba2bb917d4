package auth

import (
	"os"
	"slices"
	"strings"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

const variablesOrigin = "the OS_* variables"

// variables is the OS_* variables as settings.
type variables struct {
	settings
	// written has the variables' names in order, without "OS_" and in lower case.
	written []string
}

func readVariables(env *runenv.Env) (variables, error) {
	entry := value.MapOf()
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		name, text, _ := strings.Cut(variable, "=")
		if key, found := strings.CutPrefix(name, "OS_"); found && text != "" {
			entry.Set(strings.ToLower(key), text)
		}
	}
	found, err := flatten(env, entry)
	return variables{found, entry.Keys()}, err
}

// names lists, for a message, the variables whose key is wanted. It is empty if there are none.
func (v variables) names(isWanted func(key string) bool) string {
	var names []string
	for _, written := range v.written {
		if key, _ := spelling(written); isWanted(key) {
			names = append(names, "OS_"+strings.ToUpper(written))
		}
	}
	return strings.Join(names, ", ")
}

func (v variables) namesOf(keys ...string) string {
	return v.names(func(key string) bool { return slices.Contains(keys, key) })
}
