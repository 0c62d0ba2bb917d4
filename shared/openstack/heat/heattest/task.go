package heattest

import (
	"testing"

	"tenon/shared/base/files/filestest"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
)

// Files is the files that a task run by Apply or Check can read.
var Files = filestest.Server{
	"mem://config.yaml": "{port: {get_input: port}}",
	"mem://empty.yaml":  "",
	"mem://leaf.yaml":   "{heat_template_version: 2018-08-31, resources: {leaf: {type: OS::Heat::Value, properties: {value: 1}}}}",
}

// Env returns a new environment that shows no progress.
func Env() *runenv.Env { return runenv.New(Files.Reader(), nil) }

// Apply runs a task. Its arguments are YAML documents, which are merged as in Map.
func Apply(t *testing.T, task engine.Task, args ...string) engine.Outcome {
	return engine.Execute(t.Context(), Env(), engine.Job{Task: task, Args: valuetest.Map(args...)}, false)
}

// Check is Apply in check mode.
func Check(t *testing.T, task engine.Task, args ...string) engine.Outcome {
	return engine.Execute(t.Context(), Env(), engine.Job{Task: task, Args: valuetest.Map(args...)}, true)
}
