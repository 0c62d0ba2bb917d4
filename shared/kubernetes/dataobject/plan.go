package dataobject

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tenon/shared/base/mask"
	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// observation is a Spec together with what the cluster holds for it.
type observation struct {
	*Spec
	run     *engine.Run
	current *value.Map
	// backup is the copy that a replacement left, or is using now. It may be nil.
	backup *backup
}

// Prepare validates the spec, once the module has filled it in, and reads the kubeconfig.
func (s *Spec) Prepare(ctx context.Context, run *engine.Run) (err error) {
	s.hide(run, s.Data)
	s.hide(run, s.Initial)
	if err := s.validate(); err != nil {
		return err
	}
	s.client, err = s.Connection.Connect(ctx, run.Env)
	return err
}

// Observe plans for whichever state the task asks for.
func (s *Spec) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	o := &observation{Spec: s, run: run}
	run.Return("state", mask.Verbatim{Value: s.State})
	if s.Name == "" {
		return o.listAll(ctx)
	}
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) { o.current, err = o.client.Get(ctx, s.Ref); return err },
		func(ctx context.Context) (err error) { o.backup, err = readBackup(ctx, o.client, s.Ref); return err },
	)
	if err != nil {
		return engine.Plan{}, err
	}
	s.hide(run, DataOf(o.current))
	if o.backup != nil {
		s.hide(run, DataOf(o.backup.original))
	}
	switch o.report(o.current); s.State {
	case "list":
		return o.list(), nil
	case "absent":
		return o.absent(), nil
	default:
		return o.present()
	}
}

func (s *Spec) hide(run *engine.Run, data Data) {
	if s.Kind == Secret {
		run.Secrets.Add(asMap(data))
	}
}

func (o *observation) plan(state, verb string) engine.Plan {
	return engine.Plan{Subject: o.String(), State: state, Verb: verb}
}

// report returns the object, which may be nil, in the old modules' shape.
func (o *observation) report(object *value.Map) *value.Map {
	var shown any = object.Clone()
	if o.State == "list" {
		shown = mask.Verbatim{Value: shown}
	} else if o.Kind == Secret && object != nil {
		shown = withoutValues(object)
	}
	results := o.client.Results(o.Ref, []any{shown}, object != nil)
	results.Set("data_keys", mask.Verbatim{Value: DataOf(object).keys()})
	results.Set("decoded", value.MapOf())
	o.run.Return("module_results", results)
	return results
}

func (o *observation) listAll(ctx context.Context) (engine.Plan, error) {
	objects, err := o.client.List(ctx, o.Ref)
	if err == nil {
		o.report(value.MapOf("apiVersion", "v1", "kind", "List", "items", value.ListOf(objects)))
	}
	return engine.Plan{Subject: "Namespace " + o.Namespace, State: fmt.Sprintf("holds %d", len(objects))}, err
}

func (o *observation) list() engine.Plan {
	if o.current == nil {
		if o.backup != nil {
			o.run.Warn("A replacement of %s was interrupted; state present puts it back from %s.", o.Ref, o.backup.Name)
		}
		return o.plan("is absent", "")
	}
	if o.Decode {
		decoded, data := value.MapOf(), DataOf(o.current)
		for _, key := range data.keys() {
			if utf8.ValidString(data[key]) {
				decoded.Set(key, data[key])
			} else {
				o.run.Warn("Key %s is not UTF-8 text, so decoded leaves it out; results has it in base64.", key)
			}
		}
		o.report(o.current).Set("decoded", mask.Verbatim{Value: decoded})
	}
	return o.plan("exists", "")
}

func (o *observation) absent() engine.Plan {
	plan := o.plan("is absent", "deleted")
	deletable := o.current != nil && !isTerminating(o.current)
	finalizers := value.Only[string](o.current.Map("metadata").List("finalizers"))
	if len(finalizers) > 0 {
		plan.State = "is being deleted"
		o.run.Warn("%s stays until its finalizers are removed: %s.", o.Ref, strings.Join(finalizers, ", "))
	}
	if !deletable && o.backup == nil {
		return plan
	}
	plan.Changes = []engine.Change{{Field: strings.ToLower(o.Kind), Old: mask.Verbatim{Value: o.Name}}}
	if data := DataOf(o.current); len(data) > 0 {
		plan.Changes = append(plan.Changes, dataChange(o.Kind, data, nil))
	}
	plan.DryRun = func(ctx context.Context) error { return o.client.TryDelete(ctx, o.Ref) }
	plan.Apply = func(ctx context.Context) error {
		// The copy goes first, or a later run would bring the object back from it.
		if err := o.backup.discard(ctx, o.client); err != nil || !deletable {
			return err
		}
		err := o.client.Delete(ctx, o.Ref, o.current)
		if err == nil && len(finalizers) == 0 {
			o.report(nil)
		}
		return err
	}
	return plan
}

func (o *observation) present() (engine.Plan, error) {
	if o.current == nil && o.backup != nil {
		return o.recover(), nil
	}
	if isTerminating(o.current) {
		return engine.Plan{}, fmt.Errorf("%s is being deleted; run the task again when its finalizers have let it go", o.Ref)
	}
	wanted := o.applyTo(o.current)
	if kept := wanted.Text("type"); o.Type == "" && o.TypeIfNew != "" && kept != o.TypeIfNew {
		o.run.Warn("%s keeps its type %s, though its data suits %s; to change that, set type and force.", o.Ref, kept, o.TypeIfNew)
	}
	plan := o.plan("is as described", "updated")
	plan.Changes = changes(o.current, wanted)
	if o.current == nil {
		plan.Verb = "created"
		plan.Changes = slices.Insert(plan.Changes, 0, engine.Change{Field: strings.ToLower(o.Kind), New: mask.Verbatim{Value: o.Name}})
	} else if obstacle := needsReplacing(o.current, wanted); obstacle != "" {
		plan.Verb = "replaced"
		plan.DryRun = func(ctx context.Context) error { return o.tryReplace(ctx, wanted) }
		plan.Apply = func(ctx context.Context) error { return o.replace(ctx, wanted) }
		return plan, o.mayReplace(obstacle)
	}
	if len(plan.Changes) > 0 {
		plan.DryRun = func(ctx context.Context) error { return o.client.TrySave(ctx, o.Ref, wanted) }
		plan.Apply = func(ctx context.Context) error { return o.save(ctx, wanted) }
	} else if o.backup.isLeftOver(o.current) {
		plan.Verb = "rid of the copy that an interrupted replacement left"
		plan.Changes = []engine.Change{{Field: "backup", Old: o.backup.Name}}
		plan.Apply = func(ctx context.Context) error { return o.backup.discard(ctx, o.client) }
	}
	return plan, nil
}

// save writes the object, after which no earlier copy of it is needed.
func (o *observation) save(ctx context.Context, wanted *value.Map) error {
	saved, err := o.client.Save(ctx, o.Ref, wanted)
	if err != nil {
		return err
	}
	o.report(saved)
	if err := o.backup.discard(ctx, o.client); !errors.Is(err, transport.ErrConflict) {
		return err
	}
	return nil // Another run has removed the copy, or made it its own.
}
