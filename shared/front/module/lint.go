package module

import (
	"tenon/shared/base/finding"
	"tenon/shared/engine"
)

// Linter is what `tenon lint` runs.
type Linter struct {
	Rules []finding.Rule
	New   func(LintRequest) LintTask
}

// LintRequest names the files to check.
type LintRequest struct {
	Templates, Environments []string
	// SkipsOthers leaves out the files among Templates that do not say that they are templates.
	SkipsOthers bool
}

// LintTask must only read. With the option cloud, it checks against that cloud.
type LintTask interface {
	engine.Task
	Findings() []finding.Finding
}
