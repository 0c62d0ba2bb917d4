package heattest

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
)

// schemas has the properties of the resource types that Heat describes. The cloud's own registry
// maps Cloud::Value to OS::Heat::Value.
var schemas = valuetest.Map(`
OS::Heat::Value: &value {value: {update_allowed: true}, type: {update_allowed: true}}
Cloud::Value: *value
OS::Heat::RandomString: {length: {update_allowed: false, default: 32}}
OS::Heat::TestResource: {value: {update_allowed: true}, fail: {update_allowed: true, default: false}}
`)

func (h *Heat) routeStacks() {
	h.route("GET /stacks", h.listStacks)
	h.route("POST /stacks", h.createStack)
	h.route("POST /stacks/preview", h.createStack)
	h.route("POST /validate", func(*http.Request, *value.Map) reply { return ok("Description", "") })
	h.route("GET /stacks/{name}/template", h.findStack)
	h.route("GET /resource_types/{type}", showType)
	h.route("GET /template_versions", func(*http.Request, *value.Map) reply {
		return ok("template_versions", []any{value.MapOf("version", "heat_template_version.2018-08-31")})
	})
	for pattern, handle := range map[string]func(*Stack, *http.Request, *value.Map) reply{
		"GET @":           (*Stack).show,
		"GET @/{part}":    (*Stack).showInput,
		"GET @/resources": (*Stack).listResources,
		"GET @/events":    (*Stack).listEvents,
		"PUT @":           (*Stack).update,
		"PATCH @":         (*Stack).update,
		"PUT @/preview":   (*Stack).update,
		"PATCH @/preview": (*Stack).update,
		"DELETE @":        (*Stack).remove,
	} {
		h.route(strings.Replace(pattern, "@", "/stacks/{name}/{id}", 1), func(r *http.Request, body *value.Map) reply {
			s := h.find(r.PathValue("id"))
			if s == nil || s.deleted() && r.Method != http.MethodGet {
				return noStack(r.PathValue("name"))
			}
			return handle(s, r, body)
		})
	}
}

// find returns a deleted stack by its id, but not by its name.
func (h *Heat) find(nameOrID string) *Stack {
	for _, s := range h.stacks {
		if s.ID == nameOrID || s.Name == nameOrID && !s.deleted() {
			return s
		}
	}
	return nil
}

func noStack(name string) reply {
	return refusal(http.StatusNotFound, "EntityNotFound", "The Stack (%s) could not be found.", name)
}

func isPreview(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/preview") }

func (s *Stack) url() string { return endpoint + "/" + Project + "/stacks/" + s.Name + "/" + s.ID }

func link(relation, url string) *value.Map { return value.MapOf("href", url, "rel", relation) }

func (h *Heat) findStack(r *http.Request, _ *value.Map) reply {
	s := h.find(r.PathValue("name"))
	if s == nil {
		return noStack(r.PathValue("name"))
	}
	return reply{status: http.StatusFound, location: s.url() + "/template"}
}

func (h *Heat) listStacks(r *http.Request, _ *value.Map) reply {
	query, listed := r.URL.Query(), []any{}
	matches := func(key, actual string) bool { return !query.Has(key) || slices.Contains(query[key], actual) }
	for _, s := range slices.Backward(h.stacks) {
		ownerID := ""
		if s.owner != nil {
			ownerID = s.owner.ID
		}
		visible := !s.deleted() && (s.owner == nil || query.Get("show_nested") == "true")
		if visible && matches("name", s.Name) && matches("id", s.ID) && matches("owner_id", ownerID) && matches("tenant", Project) {
			listed = append(listed, s.summary())
		}
	}
	return ok("stacks", listed)
}

func (h *Heat) createStack(r *http.Request, body *value.Map) reply {
	name, in := body.Text("stack_name"), inputs{}.with(body, false)
	switch {
	case h.find(name) != nil:
		return refusal(http.StatusConflict, "StackExists", "The Stack (%s) already exists.", name)
	case isPreview(r):
		return ok("stack", value.MapOf("id", "None", "stack_name", name))
	default:
		return reply{status: http.StatusCreated, body: value.MapOf("stack", value.MapOf("id", h.create(name, nil, in).ID))}
	}
}

func (s *Stack) summary() *value.Map {
	return value.MapOf(
		"id", s.ID, "stack_name", s.Name, "stack_status", s.status, "stack_status_reason", s.reason, "tags", s.inputs.tags,
		"creation_time", "2000-01-01T00:00:00Z", "stack_owner", nil, "links", []any{link("self", s.url())},
	)
}

func (s *Stack) show(r *http.Request, _ *value.Map) reply {
	shown := s.summary()
	shown.Update(value.MapOf("disable_rollback", !s.inputs.rollback, "parameters", s.inputs.shownParameters()))
	if r.URL.Query().Get("resolve_outputs") != "false" && !s.deleted() {
		outputs, declared := []any{}, s.inputs.template.Map("outputs")
		for _, key := range declared.Keys() {
			outputs = append(outputs, value.MapOf("output_key", key, "output_value", s.inputs.resolve(declared.Map(key).Get("value"))))
		}
		shown.Set("outputs", outputs)
	}
	return ok("stack", shown)
}

func (s *Stack) showInput(r *http.Request, _ *value.Map) reply {
	parts := value.MapOf("template", s.inputs.template.Clone(), "environment", s.inputs.shownEnvironment(), "files", s.inputs.files.Clone())
	return reply{status: http.StatusOK, body: parts.Map(r.PathValue("part"))}
}

// listResources lists nested resources before their parents, since Heat promises no order.
func (s *Stack) listResources(r *http.Request, _ *value.Map) reply {
	listed := []any{}
	for _, within := range slices.Backward(s.heat.stacks) {
		if within != s && (!within.isWithin(s) || !r.URL.Query().Has("nested_depth")) {
			continue
		}
		for _, resource := range within.resources {
			links := []any{link("stack", within.url())}
			if resource.nested != nil {
				links = append(links, link("nested", resource.nested.url()))
			}
			listed = append(listed, value.MapOf(
				"resource_name", resource.name, "resource_type", resource.kind, "resource_status", resource.status,
				"physical_resource_id", resource.physicalID, "links", links,
			))
		}
	}
	return ok("resources", listed)
}

func (s *Stack) listEvents(r *http.Request, _ *value.Map) reply {
	query, events := r.URL.Query(), slices.Clone(s.heat.events)
	if query.Get("sort_dir") == "desc" {
		slices.Reverse(events)
	}
	listed := []any{}
	for _, e := range events[slices.IndexFunc(events, func(e event) bool { return e.id == query.Get("marker") })+1:] {
		wanted := e.stack == s
		if query.Has("nested_depth") { // Heat finds the stacks by their resources.
			wanted = e.stack.isWithin(s) && len(e.stack.resources) > 0
		}
		if wanted && (!query.Has("resource_name") || query.Get("resource_name") == e.name) {
			listed = append(listed, value.MapOf(
				"id", e.id, "event_time", e.time, "resource_name", e.name, "physical_resource_id", e.physicalID,
				"resource_status", e.status, "resource_status_reason", e.text, "links", []any{link("stack", e.stack.url())},
			))
		}
	}
	return ok("events", limited(listed, r))
}

func limited(items []any, r *http.Request) []any {
	if limit, err := strconv.Atoi(r.URL.Query().Get("limit")); err == nil {
		return items[:min(limit, len(items))]
	}
	return items
}

func (s *Stack) update(r *http.Request, body *value.Map) reply {
	in := s.inputs.with(body, r.Method == http.MethodPatch)
	if isPreview(r) {
		return ok("resource_changes", s.preview(in))
	}
	s.start("UPDATE", in)
	return reply{status: http.StatusAccepted}
}

// preview does not look into nested stacks.
func (s *Stack) preview(in inputs) *value.Map {
	changes := value.MapOf()
	add := func(outcome, name string) {
		changes.Set(outcome, append(changes.List(outcome), value.MapOf("resource_name", name, "stack_identity", value.MapOf("stack_id", s.ID))))
	}
	declared := in.template.Map("resources")
	for _, name := range declared.Keys() {
		if s.resource(name) == nil {
			add("added", name)
		}
	}
	for _, r := range s.resources {
		before, after := s.inputs.properties(r.name), in.properties(r.name)
		replaces := func(property string) bool {
			return !value.Equal(before.Get(property), after.Get(property)) && schemas.Map(r.kind).Map(property).Get("update_allowed") == false
		}
		switch {
		case !declared.Has(r.name):
			add("deleted", r.name)
		case slices.ContainsFunc(schemas.Map(r.kind).Keys(), replaces):
			add("replaced", r.name)
		case value.Equal(before, after):
			add("unchanged", r.name)
		default:
			add("updated", r.name)
		}
	}
	return changes
}

func (s *Stack) remove(*http.Request, *value.Map) reply {
	s.start("DELETE", inputs{})
	return reply{status: http.StatusNoContent}
}

func showType(r *http.Request, _ *value.Map) reply {
	name := r.PathValue("type")
	if !schemas.Has(name) {
		return refusal(http.StatusNotFound, "EntityNotFound", "The Resource Type (%s) could not be found.", name)
	}
	return ok("resource_type", name, "properties", schemas.Map(name))
}
