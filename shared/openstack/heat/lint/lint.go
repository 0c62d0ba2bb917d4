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
	"tenon/shared/openstack/heat/template"
)

// checker holds what the stacks of one check share.
type checker struct {
	*expression.Budget
	inputs template.Inputs
	types  *Catalog

	// found may hold one mistake several times, since a template is checked for each of its uses.
	found []finding.Finding
	// usedFiles names the templates that Heat is sure to read.
	usedFiles map[string]bool
	// suggestions counts the searches for a name that is close to an unknown one.
	suggestions int
	// endless names the templates that were found to include themselves.
	endless map[string]bool
	// patterns is the cache of compilePattern.
	patterns map[string]*compiledPattern
	// unknowns counts the Unknowns made so far, so that no two are taken as equal.
	unknowns int
}

func newChecker(inputs template.Inputs, types *Catalog, budget *expression.Budget) *checker {
	return &checker{
		Budget: budget, inputs: inputs, types: types,
		usedFiles: map[string]bool{}, endless: map[string]bool{}, patterns: map[string]*compiledPattern{},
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
		c.checkEveryFile()
		top.checkDefaultsAreDeclared()
	})
	findings := slices.Concat(c.found, duplicateKeys(c.inputs))
	if limit != "" {
		place, _ := c.inputs.Top.Place()
		findings = append(findings, finding.Finding{
			Position: place.Key, Severity: finding.Error, Rule: pastLimit,
			Message: "the check stopped at its limit of " + limit + ", so the rest of the stack is not checked",
		})
	}
	return finding.Sorted(findings)
}

// checkEveryFile checks what Heat reads of each template that it is sent, even of one that no resource uses.
func (c *checker) checkEveryFile() {
	for _, name := range slices.Sorted(maps.Keys(c.inputs.Files)) {
		if file := c.inputs.Files[name]; file.Template != nil {
			s := c.newStack(file, whole)
			s.checkVersion()
			for _, declaration := range s.section("parameters").fields() {
				s.checkDeclaration(declaration)
			}
		}
	}
}

func (c *checker) newUnknown(isText bool) *expression.Unknown {
	c.unknowns++
	return &expression.Unknown{Key: string(value.Int(c.unknowns)), IsText: isText}
}
