package sahara

import (
	"context"
	"fmt"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara/saharaapi"
)

// idKey is where a task's result has the template's id.
const idKey = "id"

// Planner holds one observation of a template, and has the steps of planning that both kinds share.
type Planner struct {
	Comparer
	Client *saharaapi.Client
	Name   string
	// Absent says that the template should not exist.
	Absent bool
	// Desired has the fields that the user gave. It is this observation's own copy.
	Desired *value.Map
	// Current is nil if the project has no such template.
	Current *saharaapi.Template

	kind saharaapi.Kind
	run  *engine.Run
}

// CurrentFields returns the current template's fields, or nil if there is no such template.
func (p *Planner) CurrentFields() *value.Map {
	if p.Current == nil {
		return nil
	}
	return p.Current.Raw
}

// Subject names the template at the start of a sentence.
func (p *Planner) Subject() string {
	kind := string(p.kind)
	return strings.ToUpper(kind[:1]) + kind[1:] + " " + p.Name
}

// PlanNothing is the plan for a template that is as desired.
func (p *Planner) PlanNothing() engine.Plan {
	return engine.Plan{Subject: p.Subject(), State: "is as described"}
}

// PlanCreate plans to create the template with the fields of a diff.
func (p *Planner) PlanCreate(diff Diff) engine.Plan {
	changes := append([]engine.Change{{Field: "name", New: p.Name}}, diff.Changes...)
	request := diff.Request.Clone()
	// The diff leaves false out, because it equals null, but Sahara's default for this field is true.
	if p.Desired.Get(autoConfig.Key) == false {
		request.Set(autoConfig.Key, false)
		changes = append(changes, engine.Change{Field: autoConfig.Option(), New: false})
	}
	create := func(ctx context.Context) error {
		id, err := p.Client.Create(ctx, p.kind, p.Name, request)
		if err == nil {
			p.run.Return(idKey, id)
		}
		return err
	}
	return engine.Plan{Subject: p.Subject(), Verb: "created", Changes: changes, Apply: create}
}

// CheckUpdate refuses an update that neither kind of template allows.
func (p *Planner) CheckUpdate(diff Diff) error {
	if diff.Request.Has(Plugin.Key) || diff.Request.Has(PluginVersion.Key) {
		return p.Refuse("given another plugin or version", "its processes and settings are those of %s %s, which Sahara "+
			"would not check again; delete it, or use a new name", p.Current.Plugin, p.Current.PluginVersion)
	}
	return p.checkUnprotected("changed")
}

// PlanDelete plans to delete the template, unless usedBy names an object that uses it.
func (p *Planner) PlanDelete(ctx context.Context, usedBy func(context.Context) ([]string, error)) (engine.Plan, error) {
	plan := engine.Plan{Subject: p.Subject(), State: "is absent", Verb: "deleted", Destroys: engine.Delete, NotFound: true}
	if p.Current == nil {
		return plan, nil
	}
	if err := p.checkUnprotected("deleted"); err != nil {
		return engine.Plan{}, err
	}
	dependents, err := usedBy(ctx)
	if err != nil {
		return engine.Plan{}, err
	}
	if len(dependents) > 0 {
		return engine.Plan{}, p.Refuse("deleted", "it is used by %s; delete or change that first", strings.Join(dependents, ", "))
	}
	if p.Current.Public {
		p.run.Warn("The template is public, and Tenon cannot see whether other projects use it.")
	}
	plan.Changes, plan.Apply = []engine.Change{{Field: "name", Old: p.Name}}, p.delete
	return plan, nil
}

func (p *Planner) delete(ctx context.Context) error {
	if p.Current.Protected {
		if err := p.Client.Update(ctx, p.Current.Ref, value.MapOf(Protected.Key, false)); err != nil {
			return err
		}
	}
	return p.Client.Delete(ctx, p.Current.Ref)
}

// checkUnprotected refuses to touch a protected template, unless the task unprotects it.
func (p *Planner) checkUnprotected(verb string) error {
	if p.Current.Protected && p.Desired.Get(Protected.Key) != false {
		return p.Refuse(verb, "it is protected; add is_protected: false to the task")
	}
	return nil
}

// CheckNoClusters refuses to change the template while a cluster uses it, as Sahara does.
func (p *Planner) CheckNoClusters(clusters []string) error {
	if len(clusters) > 0 {
		return p.Refuse("changed", "it is used by %s; use a new name", strings.Join(clusters, ", "))
	}
	return nil
}

// Clusters names the clusters that match, for a message.
func (p *Planner) Clusters(ctx context.Context, matches func(*saharaapi.Cluster) bool) (names []string, _ error) {
	clusters, err := p.Client.Clusters(ctx)
	for _, cluster := range clusters {
		if matches(cluster) {
			names = append(names, cluster.String())
		}
	}
	return names, err
}

// Refuse returns the error that says why the template cannot be "created", "changed" or "deleted".
func (p *Planner) Refuse(verb, reason string, args ...any) error {
	return fmt.Errorf("%s %s cannot be %s, because %s", p.kind, p.Name, verb, fmt.Sprintf(reason, args...))
}
