package expression

import (
	"slices"
	"strings"
)

// IsFunction tells whether some version of HOT or CloudFormation has a function of this name.
func IsFunction(name string) bool {
	newest := versions()[wallaby]
	return newest.reserves(name) || slices.Contains(strings.Fields(cfnFunctions+" Fn::If"), name)
}
