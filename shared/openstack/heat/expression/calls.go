package expression

import (
	"slices"
	"strings"
)

// IsFunction tells whether some version of HOT or CloudFormation has a function of this name.
func IsFunction(name string) bool {
	newest := versions()[Wallaby]
	return newest.Reserves(name) || slices.Contains(strings.Fields(cfnFunctions+" Fn::If"), name)
}
