// Package lint finds the mistakes in a stack's templates and environments without asking Heat.
//
// It follows the stack as Heat would make it from those files: with the parameters' values, through the
// registry, and into each nested template. A parameter with no value may turn out to be anything of its type.
package lint

import (
	"maps"
	"slices"

	"tenon/shared/base/finding"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// Types gives the resource types that templates may use.
type Types interface {
	// Type is nil for a name that is not known.
	Type(name string) *schema.Type
	Names() []string
	// AreAll says that no other type exists, as is known only of a cloud.
	AreAll() bool
}

// Shipped is the types that Heat ships.
type Shipped struct{}

// Type reads one from the table.
func (Shipped) Type(name string) *schema.Type { return schema.Shipped(name) }

// Names lists them.
func (Shipped) Names() []string { return schema.Names() }

// AreAll is false, because a cloud may have plugins.
func (Shipped) AreAll() bool { return false }

// checker holds what the stacks of one check share.
type checker struct {
	*expression.Budget
	inputs template.Inputs
	types  Types

	found map[finding.Finding]finding.Finding
	// readTypes remembers the answers of types.
	readTypes map[string]*schema.Type
	// usedFiles names the templates that Heat is sure to read.
	usedFiles map[string]bool
	// suggestions counts the searches for a name that is close to an unknown one.
	suggestions int
	// endless names the templates that were found to include themselves.
	endless map[string]bool
	// unknowns counts the Unknowns made so far, so that no two are taken as equal.
	unknowns int
}

func newChecker(inputs template.Inputs, types Types, budget *expression.Budget) *checker {
	return &checker{
		Budget: budget, inputs: inputs, types: types, found: map[finding.Finding]finding.Finding{},
		readTypes: map[string]*schema.Type{}, usedFiles: map[string]bool{}, endless: map[string]bool{},
	}
}

// run returns the mistakes in the order of their files and lines.
func (c *checker) run() []finding.Finding {
	if c.inputs.Top.Template == nil {
		return nil
	}
	limit := c.Run(func() {
		top := c.topStack()
		top.checkEnvironment()
		top.check()
	})
	findings := append(slices.Collect(maps.Values(c.found)), duplicateKeys(c.inputs)...)
	if limit != "" {
		place, _ := c.inputs.Top.Place()
		findings = append(findings, finding.Finding{
			Position: place.Key, Severity: finding.Error, Rule: pastLimit,
			Message: "the check stopped at its limit of " + limit + ", so the rest of the stack is not checked",
		})
	}
	return finding.Sorted(findings)
}

func (c *checker) typeCalled(name string) *schema.Type {
	if _, isRead := c.readTypes[name]; !isRead {
		c.Spend(findingCost)
		c.readTypes[name] = c.types.Type(name)
	}
	return c.readTypes[name]
}

func (c *checker) newUnknown(isText bool) *expression.Unknown {
	c.unknowns++
	return &expression.Unknown{Key: string(value.Int(c.unknowns)), IsText: isText}
}
