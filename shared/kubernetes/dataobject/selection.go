package dataobject

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"tenon/shared/base/mask"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// refuseBlanks refuses a selecting option that is null or empty. An unset variable gives that, and it would select everything.
func (s *Spec) refuseBlanks(args *value.Map) error {
	narrowing := []string{"label_selector", "label_selectors"}
	if s.Name == "" && s.State == StateAbsent {
		narrowing = append(narrowing, "type", "labels")
	}
	for _, name := range narrowing {
		if given := args.Get(name); args.Has(name) && (given == nil || given == "") && s.State != StatePresent {
			return fmt.Errorf("option %s is empty, so it would select everything; give it a value, or leave it out", name)
		}
	}
	return nil
}

// parseSelector reads label_selector. It refuses an empty item, which would select everything.
func (s *Spec) parseSelector() (err error) {
	given := s.labelSelector.Value
	s.selector = labels.Everything()
	if given == nil {
		return nil
	}
	items, isList := given.([]any)
	if !isList {
		items = []any{given}
	}
	texts := value.Only[string](items)
	if len(items) == 0 || len(texts) < len(items) || slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }) {
		return errors.New("option label_selector: expected text such as app=shop, or a list of those, and none of it empty")
	}
	if s.selector, err = labels.Parse(strings.Join(texts, ",")); err != nil {
		return fmt.Errorf("option label_selector: %w", err)
	}
	return nil
}

func (s *Spec) matchesSelector(object *kubeapi.Object) bool {
	set := labels.Set{}
	for _, key := range object.Metadata.Labels.Keys() {
		set[key] = object.Metadata.Labels.Text(key)
	}
	return s.selector.Matches(set)
}

// mismatch names the first of the task's labels, or its type, that an object does not have. It returns "" if there is none.
func (s *Spec) mismatch(object *kubeapi.Object) string {
	stored := object.Metadata.Labels
	desired := mergeMetadata(stored, s.labels)
	for _, key := range s.labels.Keys() {
		if stored.Get(key) != desired.Get(key) {
			return "labels (" + key + ")"
		}
	}
	if s.Type != "" && s.Type != object.Type {
		return "type"
	}
	return ""
}

func (s *Spec) selects(object *kubeapi.Object) bool {
	return s.matchesSelector(object) && s.mismatch(object) == ""
}

// observeSelection lists or deletes the objects that a task without a name selects.
func (o *observation) observeSelection(ctx context.Context) (engine.Plan, error) {
	objects, err := o.client.List(ctx, o.Kind, o.Namespace, o.selector.String())
	if err != nil {
		return engine.Plan{}, err
	}
	objects = slices.DeleteFunc(objects, func(object *kubeapi.Object) bool { return !o.selects(object) })
	if o.State == StateAbsent {
		return o.planSelectionAbsent(ctx, slices.DeleteFunc(objects, isBackup))
	}
	o.returnList(objects)
	return engine.Plan{Subject: "Namespace " + o.Namespace, State: fmt.Sprintf("holds %d", len(objects))}, nil
}

func (o *observation) planSelectionAbsent(ctx context.Context, objects []*kubeapi.Object) (engine.Plan, error) {
	o.returnResults(value.MapOf(), len(objects) > 0, nil, value.MapOf())
	plans := make([]engine.Plan, len(objects))
	err := parallel.Each(ctx, objects, func(ctx context.Context, i int, object *kubeapi.Object) (err error) {
		one := &observation{Spec: o.Spec, run: o.run, isOneOfMany: true}
		one.Name = object.Metadata.Name
		if err = one.read(ctx); err == nil {
			plans[i], err = one.planAbsent()
		}
		return err
	})
	var names []string
	for i, plan := range plans {
		if plan.Apply != nil {
			names = append(names, objects[i].Metadata.Name)
		}
	}
	plans = slices.DeleteFunc(plans, func(plan engine.Plan) bool { return plan.Apply == nil })
	if err != nil || len(plans) == 0 {
		return engine.Plan{Subject: "Namespace " + o.Namespace, State: "holds none to delete"}, err
	}
	return engine.Plan{
		Subject: "Namespace " + o.Namespace, Verb: "rid of " + strings.Join(names, ", "), Destroys: engine.Delete,
		Changes: []engine.Change{{Field: o.kindField() + "s", Old: mask.Verbatim{Value: names}}},
		DryRun: func(ctx context.Context) error {
			return parallel.Each(ctx, plans, func(ctx context.Context, _ int, plan engine.Plan) error { return plan.DryRun(ctx) })
		},
		Apply: func(ctx context.Context) error {
			err := parallel.Each(ctx, plans, func(ctx context.Context, _ int, plan engine.Plan) error { return plan.Apply(ctx) })
			o.returnResults(value.MapOf(), err != nil || len(plans) < len(objects), nil, value.MapOf())
			return err
		},
	}, nil
}
