// Package lintreport writes the findings of `tenon lint` for people, for scripts and for code hosts.
package lintreport

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"tenon/shared/base/finding"
	"tenon/shared/base/value"
	"tenon/shared/front/module"
	"tenon/shared/front/terminal"
)

// Text gives one line for each finding, in the form that editors follow.
func Text(findings []finding.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		text.WriteString(strings.ReplaceAll(terminal.Printable(f.String()), "\n", " ") + "\n")
	}
	return text.String()
}

// Summary counts the findings in words.
func Summary(findings []finding.Finding) string {
	counted := func(severity finding.Severity) string {
		if count := finding.Count(findings, severity); count != 1 {
			return fmt.Sprintf("%d %ss", count, severity)
		}
		return "1 " + string(severity)
	}
	return counted(finding.Error) + ", " + counted(finding.Warning)
}

// JSON gives the findings and their counts.
func JSON(findings []finding.Finding) *value.Map {
	list := []any{}
	for _, f := range findings {
		list = append(list, value.MapOf(
			"file", f.File, "line", f.Line, "column", f.Column, "severity", string(f.Severity), "rule", f.Rule.ID, "message", f.Text()))
	}
	return value.MapOf("errors", finding.Count(findings, finding.Error), "warnings", finding.Count(findings, finding.Warning), "findings", list)
}

// SARIF gives a log of version 2.1.0 with one run.
func SARIF(findings []finding.Finding, rules []finding.Rule) *value.Map {
	described, results := []any{}, []any{}
	for _, rule := range rules {
		described = append(described, value.MapOf("id", rule.ID, "shortDescription", value.MapOf("text", rule.Summary)))
	}
	for _, f := range findings {
		location := value.MapOf("artifactLocation", value.MapOf("uri", asURI(f.File)), "region", value.MapOf("startLine", f.Line, "startColumn", f.Column))
		results = append(results, value.MapOf(
			"ruleId", f.Rule.ID, "ruleIndex", slices.Index(rules, f.Rule), "level", string(f.Severity),
			"message", value.MapOf("text", literalBraces.Replace(f.Text())), "locations", []any{value.MapOf("physicalLocation", location)}))
	}
	tool := value.MapOf("driver", value.MapOf("name", "tenon", "version", module.Version, "rules", described))
	return value.MapOf("$schema", "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0",
		"runs", []any{value.MapOf("tool", tool, "columnKind", "unicodeCodePoints", "results", results)})
}

// literalBraces doubles each brace, since SARIF takes a single brace as the start of a placeholder.
var literalBraces = strings.NewReplacer("{", "{{", "}", "}}")

func asURI(file string) string {
	switch {
	case strings.Contains(file, "://"):
		return file
	case filepath.IsAbs(file):
		return (&url.URL{Scheme: "file", Path: file}).String()
	default:
		return (&url.URL{Path: file}).String()
	}
}
