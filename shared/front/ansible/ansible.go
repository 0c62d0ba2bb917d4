// Package ansible speaks the protocol of Ansible's binary modules.
package ansible

import (
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/supply"
	"tenon/shared/front/textdiff"
)

// ForecastsKey is where the action plugin passes the earlier tasks' forecasts, and takes this one's from the result.
const ForecastsKey = "_tenon_forecasts"

// MissingKey is where a failure names the files that the target lacks, for the action plugin to look for on the controller.
const MissingKey = "_tenon_missing"

// ProgressKey is where the action plugin passes its token for the progress, and takes the last lines from the result.
const ProgressKey = "_tenon_progress"

var filesFrom = new(supply.Origin).Option().Name

// Request is a task's options, and what Ansible says about the run.
type Request struct {
	Args        *value.Map
	Check, Diff bool
	// FromAnsible is false when a person or a script wrote the arguments.
	FromAnsible bool
	// FromPlugin says that the collection's action plugin reads the result, and takes Tenon's own keys out.
	FromPlugin bool
	SearchPath []string
	// Forecasts is nil unless the action plugin keeps them from one task to the next.
	Forecasts *value.Map
	// FilesFrom is the option files_from. The front handles it, so it is not in Args.
	FilesFrom any
	// Supplied has the controller's files, or is nil.
	Supplied *value.Map
	// ProgressToken is "" unless the action plugin shows progress.
	ProgressToken string
	// TakesSecrets says that the result may have SecretsKey.
	TakesSecrets bool
}

// Read separates Ansible's own keys, and the action plugin's, from the user's.
func Read(flat *value.Map) Request {
	request := Request{
		Args:          value.MapOf(),
		FromPlugin:    flat.Has("_tenon_plugin"),
		SearchPath:    value.Only[string](flat.List("_tenon_search_path")),
		Forecasts:     flat.Map(ForecastsKey),
		FilesFrom:     flat.Get(filesFrom),
		Supplied:      flat.Map("_tenon_supplied"),
		ProgressToken: flat.Text(ProgressKey),
		TakesSecrets:  takesSecrets(flat),
	}
	request.Check, _ = value.Bool(flat.Get("_ansible_check_mode"))
	request.Diff, _ = value.Bool(flat.Get("_ansible_diff"))
	for key, v := range flat.All() {
		if strings.HasPrefix(key, "_ansible_") || strings.HasPrefix(key, "_tenon_") {
			request.FromAnsible = true
		} else if key != filesFrom {
			request.Args.Set(key, v)
		}
	}
	return request
}

// Diff says which diff a result has.
type Diff int

const (
	// NoDiff is for a run that asks for none.
	NoDiff Diff = iota
	// DiffAsData has every field under before and after.
	DiffAsData
	// DiffToShow has the user's documents under prepared, since Ansible would show those as sorted JSON.
	DiffToShow
)

// Result is the outcome as a module's result.
func Result(out engine.Outcome, diff Diff) *value.Map {
	result := value.MapOf("changed", out.Changed, "msg", out.Message)
	if out.Err != nil {
		result.Set("failed", true)
	}
	result.SetIf(out.Destroys != 0, "destroys", value.ListOf(out.Destroys.Names()))
	if len(out.Warnings) > 0 {
		result.Set("warnings", value.ListOf(out.Warnings))
	}
	if diff != NoDiff && (len(out.Changes) > 0 || out.Detail != "") {
		result.Set("diff", diffOf(out, diff))
	}
	result.Update(out.Returned)
	return result
}

func diffOf(out engine.Outcome, kind Diff) *value.Map {
	diff, documents, others := value.MapOf(), "", out.Changes
	if kind == DiffToShow {
		documents, others = textdiff.Split(out.Changes)
	}
	if len(out.Changes) > 0 {
		before, after := engine.Sides(others)
		diff = value.MapOf("before", byLine(before), "after", byLine(after))
	}
	diff.SetIf(documents+out.Detail != "", "prepared", documents+out.Detail)
	return diff
}

// byLine splits text of several lines into a list. Ansible prints each side of a diff as JSON, in
// which a whole script would be one line.
func byLine(v any) any {
	if text, ok := v.(string); ok && strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		return value.ListOf(strings.Split(text, "\n"))
	}
	return value.Rebuild(v, byLine)
}
