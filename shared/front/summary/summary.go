// Package summary gathers the results of a run's tasks, for a reviewer and for the job that applies them.
package summary

import "tenon/shared/base/value"

// format is the version of the saved file. Each plan in it has a version of its own.
const format = value.Number("1")

// Summary is what a run did, or would do.
type Summary struct {
	// IsCheck says that no task could write. IsCutShort says that the run failed before its end.
	IsCheck, IsCutShort bool
	entries             []entry
}

// entry is a task's result or, for a task with many stacks, that of one of them.
type entry struct {
	task, host string
	// object is the stack's name, if there is one.
	object string
	result *value.Map
}

// Read takes what the callback has gathered.
func Read(run *value.Map) Summary {
	s := Summary{IsCheck: run.Get("check") == true, IsCutShort: run.Get("cut_short") == true}
	for _, task := range run.Maps("tasks") {
		s.Add(task.Text("name"), task.Text("host"), task.Map("result"))
	}
	return s
}

// Add takes a result in Ansible's form.
func (s *Summary) Add(task, host string, result *value.Map) {
	if result.Has("censored") { // Ansible has hidden it for no_log.
		result = value.MapOf("changed", result.Get("changed"), "failed", result.Get("failed"), "hidden", true, "msg", "no_log hides this task's result.")
	}
	whole, parts := result.Clone(), result.Map("stacks")
	if parts != nil { // Its stacks have their own entries.
		whole.Set("plan", value.MapOf("id", result.Map("plan").Get("id")))
		whole.Set("parts", true)
	}
	s.entries = append(s.entries, entry{task, host, result.Map("plan").Text("name"), whole})
	for _, name := range parts.Keys() {
		s.entries = append(s.entries, entry{task, host, name, parts.Map(name)})
	}
}

func (e entry) is(key string) bool { return e.result.Get(key) == true }

func (e entry) status() string {
	for _, key := range []string{"failed", "skipped", "changed"} {
		if e.is(key) {
			return key
		}
	}
	return "ok"
}

// Saved is the summary as the apply job takes it. It leaves out outputs and diffs, which may hold secrets.
func (s Summary) Saved() *value.Map {
	tasks := []any{}
	for _, e := range s.entries {
		saved := value.MapOf("task", e.task, "host", e.host, "status", e.status(), "msg", e.result.Get("msg"))
		saved.SetIf(e.object != "", "stack", e.object)
		saved.SetIf(e.result.Has("plan"), "plan", e.result.Get("plan"))
		tasks = append(tasks, saved)
	}
	return value.MapOf("format", format, "complete", !s.IsCutShort, "tasks", tasks)
}
