package salt

import (
	"cmp"
	"context"
	"strings"

	"tenon/shared/base/files"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Call answers one request of the extension: with the function's return, with an error to raise, or
// with what the extension must fetch or render before it calls again.
func (f Function) Call(ctx context.Context, request *value.Map, onProgress func(line string)) (answer *value.Map, failed bool) {
	server := newFileServer(request)
	env := runenv.New(&files.Reader{Server: server}, onProgress)
	if request.Map("args").Has(rendererOption) {
		env.Files.Render = server.render
	}
	args := f.arguments(request.Map("args"), env)
	for _, name := range value.Only[string](request.List("blank")) { // Dropping a null here would make the task select or keep more than was meant.
		args.SetIf(name == dataPillar || name == "label_selector", name, nil)
	}
	var out engine.Outcome
	if err := cmp.Or(checkSlots(args, request.Maps("slots")), f.Pillar.fill(args, server.Store)); err != nil {
		out = engine.Failure(err)
	} else {
		job := engine.Job{Task: f.task(request.Map("settings")), Args: args, Forecasts: request.Map("forecasts"), AwaitsFiles: f.Result == nil}
		out = engine.Execute(ctx, env, job, request.Get("test") == true)
	}
	if server.Lacks().Len() > 0 && (out.Pending || !out.Changed) {
		return server.request(), false
	}
	if f.Result == nil {
		if request.Get("no_log") == true { // Salt itself hides only the name, the comment and the changes.
			out.Returned, out.Warnings = nil, nil
		}
		answer = value.MapOf("return", StateReturn(args.Get("name"), out))
		answer.SetIf(out.Forecasts.Len() > 0, "forecasts", out.Forecasts)
		return answer, out.Err != nil
	}
	for _, warning := range out.Warnings {
		env.Progress("Warning: %s", warning)
	}
	result, err := f.Result(out, args)
	if err != nil {
		return Error(out.Message), true
	}
	return value.MapOf("return", result), out.Err != nil
}

// Error is the answer that makes the extension fail a state, or raise an error in an execution function.
func Error(message string) *value.Map { return value.MapOf("error", message) }

func (f Function) arguments(given *value.Map, env *runenv.Env) *value.Map {
	args := given.Clone()
	for _, name := range given.Keys() {
		if f.Ignored != "" && strings.HasPrefix(name, f.Ignored) {
			env.Warn("%s is ignored, as it was in Salt's own module; use profile, cloud or auth.", name)
			args.Delete(name)
		}
	}
	for name, v := range args.All() {
		if unknown := placeholder.Source(v); unknown != "" && name != "expect_plan" {
			env.Warn("%s takes the output %s, which is not known yet.", name, unknown)
		}
	}
	if args.Has("template_context") && !args.Has(rendererOption) {
		env.Warn("template_context has no effect without renderer. Add renderer: jinja, or remove template_context.")
	}
	if args.Get("profile") == "" {
		env.Warn("profile is empty, so it counts as not given.")
	}
	if f.State != "" {
		args.Set("state", f.State)
	}
	return args
}
