package heatstack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"tenon/shared/base/option"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/salt"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stacktask"
)

// The functions of the heat module that Salt had until 3008, with their arguments in the old order.
var saltFunctions = []salt.Function{
	legacyFunction("deployed", "Ensure that a stack exists and, with `update`, that it is as described.",
		"name template environment params poll rollback timeout update profile"),
	legacyFunction("absent", "Ensure that a stack does not exist.", "name poll timeout profile"),
	legacyFunction("create_stack", "Create a stack. Fails if it exists.",
		"name template_file environment parameters poll rollback timeout profile"),
	legacyFunction("update_stack", "Update a stack, whether or not it differs. Fails if it does not exist.",
		"name template_file environment parameters poll rollback timeout profile"),
	legacyFunction("delete_stack", "Delete a stack. Fails if it does not exist.", "name poll timeout profile"),
}

func legacyFunction(name, summary, positional string) salt.Function {
	function := salt.Function{
		Name: "heat." + name, Summary: summary, Positional: strings.Fields(positional),
		New:      func() engine.Task { return &saltTask{Task: stacktask.New(), function: name} },
		Settings: salt.Keystone, Ignored: "connection_",
	}
	if verb, isExecution := pastTense[name]; isExecution {
		function.Result = func(out engine.Outcome, args *value.Map) (any, error) {
			name, _ := value.ScalarText(args.Get("name"))
			return value.MapOf("result", out.Err == nil, "comment", legacyComment(verb, name, out)), nil
		}
	}
	return function
}

// pastTense has the verb of each execution function. The other functions are states.
var pastTense = map[string]string{"create_stack": "Created", "update_stack": "Updated", "delete_stack": "Deleted"}

// saltTask is the task under the old module's argument names and units.
type saltTask struct {
	*stacktask.Task
	function string

	poll, timeoutMinutes float64
	update               bool
}

func (t *saltTask) deletes() bool { return t.function == "absent" || t.function == "delete_stack" }

func (t *saltTask) Options() option.Set {
	poll := option.Option{
		Name: "poll", Into: &t.poll, Default: 5, Help: "The most seconds between two looks at the stack. 0 means not to wait.",
	}
	if pastTense[t.function] != "" {
		poll.Default = 0
	}
	timeout := option.Option{
		Name: "timeout", Into: &t.timeoutMinutes, Default: 60,
		Help: "How many minutes to wait, which is also Heat's limit for the action.",
	}
	options := t.Task.Options()
	if t.deletes() {
		return slices.Concat(options.Only("name", "on_busy", "prevent", "expect_plan", "wait", "wait_timeout"), option.Set{poll, timeout}, t.Connection.Options())
	}
	options = slices.Concat(options.Without("state", "timeout"), option.Set{poll, timeout})
	if t.function != "deployed" {
		return withLegacyName(options, "template", "template_file")
	}
	return append(withLegacyName(options, "parameters", "params"), option.Option{
		Name: "update", Into: &t.update, Default: false,
		Help: "Update a stack that differs or has failed. If not, the comment says when it differs, and a failed one fails the state.",
	})
}

// withLegacyName renames an option, and keeps its usual name as an alias.
func withLegacyName(options option.Set, name, legacyName string) option.Set {
	o := &options[slices.IndexFunc(options, func(o option.Option) bool { return o.Name == name })]
	o.Name, o.Aliases = legacyName, []string{name}
	return options
}

var errNoStack = errors.New("no stack")

func (t *saltTask) Prepare(ctx context.Context, run *engine.Run) error {
	t.translate()
	return t.Task.Prepare(ctx, run)
}

func (t *saltTask) Guess(ctx context.Context, run *engine.Run, worst engine.Plan, unset []string) (engine.Plan, error) {
	t.translate()
	return t.Task.Guess(ctx, run, worst, unset)
}

func (t *saltTask) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	if !run.Wrote() {
		if err := t.checkExistence(ctx); err != nil {
			return engine.Plan{}, err
		}
	}
	return t.Task.Observe(ctx, run)
}

// translate restates the old arguments as the options of the task.
func (t *saltTask) translate() {
	if t.deletes() {
		t.State = stacktask.Absent
	}
	t.TimeoutSeconds = int(math.Ceil(cmp.Or(t.timeoutMinutes, 60) * 60))
	t.Spec.Wait = t.Spec.Wait && t.poll > 0
	t.Spec.MaxInterval = time.Duration(t.poll * float64(time.Second))
	updates := t.update || t.Spec.Force || t.Spec.Converge
	t.Spec.KeepExisting = t.function == "deployed" && !updates || t.function == "create_stack"
	t.Spec.Force = t.Spec.Force || t.function == "update_stack"
}

// checkExistence stops create_stack from updating a stack, and update_stack from creating one.
func (t *saltTask) checkExistence(ctx context.Context) error {
	if pastTense[t.function] == "" {
		return nil
	}
	switch ref, err := t.Client.Find(ctx, t.Spec.Name); {
	case err != nil:
		return err
	case ref != nil && t.function == "create_stack":
		return fmt.Errorf("the Stack (%s) already exists", t.Spec.Name)
	case ref == nil && t.function != "create_stack":
		return fmt.Errorf("%w %s", errNoStack, t.Spec.Name)
	default:
		return nil
	}
}

// legacyComment words an execution function's result as the old module did.
func legacyComment(verb, name string, out engine.Outcome) string {
	_, stackFailed := errors.AsType[*heatapi.Failure](out.Err)
	switch {
	case name == "":
		return "Parameter name missing or None"
	case stackFailed:
		return fmt.Sprintf("%s stack FAILED'%s': %s", verb, name, out.Message)
	case verb == "Updated" && (errors.Is(out.Err, errNoStack) || transport.Status(out.Err) > http.StatusBadRequest):
		return "Update failed: " + out.Message
	case transport.Status(out.Err) == http.StatusBadRequest:
		return "Template not valid: " + out.Message
	case out.Err != nil:
		return strings.ToUpper(out.Message[:1]) + out.Message[1:]
	case out.Pending || !out.Changed:
		return out.Message
	case verb == "Deleted":
		return fmt.Sprintf("Deleted stack %s.", name)
	default:
		return fmt.Sprintf("%s stack '%s'.", verb, name)
	}
}
