package lint

import (
	"context"
	"fmt"

	"tenon/shared/base/files"
	"tenon/shared/base/finding"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/template"
)

// Files reads a template and its environments, and returns the mistakes in them and in the files that they name.
// The error is for a fault that has no place in any of them.
func Files(ctx context.Context, reader *files.Reader, sources template.Sources, types *Catalog) ([]finding.Finding, error) {
	var faults []template.Fault
	sources.OnFault = func(fault template.Fault) { faults = append(faults, fault) }
	inputs, err := template.Load(ctx, reader, sources)
	if err != nil {
		return nil, err
	}
	c := newChecker(inputs, types, new(expression.Budget))
	findings := c.run()
	for _, fault := range faults {
		found := finding.Finding{Position: fault.At, Severity: finding.Error, Rule: unreadableFile, Subject: fault.At.File, Message: fault.Problem}
		if fault.Type != "" && !c.usedFiles[fault.Type] {
			found.Severity, found.Doubt = finding.Warning, "no resource is sure to use this file"
		}
		findings = append(findings, found)
	}
	return findings, nil
}

func duplicateKeys(inputs template.Inputs) (findings []finding.Finding) {
	for _, duplicate := range inputs.Duplicates() {
		findings = append(findings, finding.Finding{
			Position: duplicate.Again, Severity: finding.Warning, Rule: duplicateKey, Subject: duplicate.Path[len(duplicate.Path)-1],
			Message: fmt.Sprintf("this key is also on line %d, whose value is lost", duplicate.First.Line),
		})
	}
	return findings
}
