package sahara

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/auth"
	"tenon/shared/openstack/lookup"
	"tenon/shared/openstack/sahara/saharaapi"
)

// cloud is what every Sahara task works with.
type cloud struct {
	auth.Connection
	run       *engine.Run
	client    *saharaapi.Client
	directory *lookup.Directory
}

// Prepare signs in and finds Sahara.
func (c *cloud) Prepare(ctx context.Context, run *engine.Run) (err error) {
	c.run = run
	c.client, err = saharaapi.Connect(ctx, run.Env, &c.Connection)
	return err
}

// forgetNames starts an observation, which must not use the lists of an earlier one.
func (c *cloud) forgetNames() { c.directory = lookup.New(c.client.Session) }

// difference is the fields to send, and how to show them.
type difference struct {
	send    *value.Map
	changes []engine.Change
}

// compare finds the wanted fields that the stored object, which may be nil, has otherwise. Names are
// looked up only where the two are not spelled alike.
func (c *cloud) compare(ctx context.Context, fields []field, stored, wanted *value.Map) (difference, error) {
	diff := difference{send: value.MapOf()}
	for _, f := range fields {
		old, v := stored.Get(f.api), wanted.Get(f.api)
		if !wanted.Has(f.api) || f.same(old, v) {
			continue
		}
		ids, err := f.translate(ctx, v, c.directory.ID)
		if err == nil {
			old, err = f.translate(ctx, old, c.directory.Canonical)
		}
		if err == nil {
			v, err = f.translate(ctx, ids, c.directory.Canonical)
		}
		if err != nil {
			return diff, err
		}
		if !value.Equal(old, v) {
			change := engine.Change{Field: f.name()}
			if change.Old, change.New = f.masked(old, v, c.run.Secrets); stored == nil {
				change.Old = nil
			}
			diff.send.Set(f.api, f.forSahara(ids))
			diff.changes = append(diff.changes, change)
		}
	}
	return diff, nil
}

// template is what the two kinds of task share.
type template struct {
	cloud
	kind        saharaapi.Kind
	fields      []field
	name, state string
	given       given

	// stored is nil if there is no such template.
	stored *value.Map
}

func (t *template) options(kind saharaapi.Kind, fields []field, own ...option.Option) option.Set {
	t.kind, t.fields = kind, fields
	return slices.Concat(option.Set{
		{Name: "name", Into: &t.name, Required: true, Help: "The template's name: letters, digits, - and dots, as in a host's name."},
		{Name: "state", Into: &t.state, Default: "present", Choices: []string{"present", "absent"}, Help: "Whether the template should exist."},
	}, own, t.given.declare(fields), t.Options())
}

var hostName = regexp.MustCompile(`^[a-zA-Z]([a-zA-Z0-9-]*[a-zA-Z0-9])?(\.[a-zA-Z]([a-zA-Z0-9-]*[a-zA-Z0-9])?)*$`)

func checkName(name string) error {
	if !hostName.MatchString(name) {
		return fmt.Errorf("%q is no name for Sahara: start with a letter, and use only letters, digits, - and dots", name)
	}
	return nil
}

// Prepare checks the name, and signs in.
func (t *template) Prepare(ctx context.Context, run *engine.Run) error {
	if err := checkName(t.name); err != nil {
		return err
	}
	return t.cloud.Prepare(ctx, run)
}

// find reads the stored template.
func (t *template) find(ctx context.Context, run *engine.Run) error {
	t.forgetNames()
	listed, err := t.client.List(ctx, t.kind, t.name)
	t.stored = t.client.Own(listed, t.name)
	run.Return("id", t.stored.Get("id"))
	taken := slices.ContainsFunc(listed, func(other *value.Map) bool { return other.Text("name") == t.name })
	if t.stored == nil && taken && t.state == "present" {
		return t.refusal("created", "another project's public one has that name, which Sahara then refuses; use another name")
	}
	return err
}

func (t *template) plan(state, verb string) engine.Plan {
	kind := string(t.kind)
	return engine.Plan{Subject: strings.ToUpper(kind[:1]) + kind[1:] + " " + t.name, State: state, Verb: verb}
}

func (t *template) refusal(doing, format string, args ...any) error {
	return fmt.Errorf("%s %s cannot be %s, because %s", t.kind, t.name, doing, fmt.Sprintf(format, args...))
}

// checkUnprotected refuses to touch a protected template, unless the task unprotects it.
func (t *template) checkUnprotected(doing string) error {
	if t.stored.Get("is_protected") == true && t.given.values().Get("is_protected") != false {
		return t.refusal(doing, "it is protected; add is_protected: false to the task")
	}
	return nil
}

// checkUpdate refuses what no template of either kind allows.
func (t *template) checkUpdate(diff difference) error {
	for _, field := range []string{"plugin_name", "plugin_version"} {
		if diff.send.Has(field) {
			return t.refusal("given another plugin or version", "its processes and settings are those of %s %s, which Sahara "+
				"would not check again; delete it, or use a new name", t.stored.Text("plugin_name"), t.stored.Text("plugin_version"))
		}
	}
	return t.checkUnprotected("changed")
}

func (t *template) planCreate(diff difference) engine.Plan {
	// False is no difference from a template that is not there, but Sahara's default for it is true.
	if t.given.values().Get(autoConfig.api) == false {
		diff.send.Set(autoConfig.api, false)
		diff.changes = append(diff.changes, engine.Change{Field: autoConfig.name(), New: false})
	}
	diff.send.Set("name", t.name)
	plan := t.plan("", "created")
	plan.Changes = append([]engine.Change{{Field: "name", New: t.name}}, diff.changes...)
	plan.Apply = func(ctx context.Context) error {
		id, err := t.client.Create(ctx, t.kind, diff.send)
		if err == nil {
			t.run.Return("id", id)
		}
		return err
	}
	return plan
}

// planDelete takes the function that names what uses the template.
func (t *template) planDelete(ctx context.Context, users func(context.Context) ([]string, error)) (engine.Plan, error) {
	plan := t.plan("is absent", "deleted")
	plan.NotFound = true
	if t.stored == nil {
		return plan, nil
	}
	if err := t.checkUnprotected("deleted"); err != nil {
		return plan, err
	}
	if names, err := users(ctx); err != nil {
		return plan, err
	} else if names != nil {
		return plan, t.refusal("deleted", "it is used by %s; delete or change that first", strings.Join(names, ", "))
	}
	if t.stored.Get("is_public") == true {
		t.run.Warn("The template is public, and Tenon cannot see whether other projects use it.")
	}
	plan.Changes = []engine.Change{{Field: "name", Old: t.name}}
	plan.Apply = func(ctx context.Context) error {
		if t.stored.Get("is_protected") == true {
			if err := t.client.Update(ctx, t.kind, t.stored, value.MapOf("is_protected", false)); err != nil {
				return err
			}
		}
		return t.client.Delete(ctx, t.kind, t.stored)
	}
	return plan, nil
}

// users lists the objects of a kind for which uses holds.
func (c *cloud) users(ctx context.Context, kind saharaapi.Kind, uses func(*value.Map) bool) ([]*value.Map, error) {
	objects, err := c.client.List(ctx, kind, "")
	return slices.DeleteFunc(objects, func(object *value.Map) bool { return !uses(object) }), err
}

func namesOf(kind saharaapi.Kind, objects []*value.Map) (words []string) {
	for _, object := range objects {
		words = append(words, string(kind)+" "+object.Text("name"))
	}
	return words
}
