package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/files"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

const expectOption = "expect_plan"

// ExpectOption declares expect_plan, for a task that has a guard. The engine checks each of the task's plans against it.
func ExpectOption() option.Option {
	return option.Option{
		Name: expectOption, Into: new(any), Placeholders: option.AsText, AlsoFor: option.EveryState,
		Help: "Write only what was reviewed: a `plan.id`, or a saved plan as a mapping, as JSON or as the path of its file. " +
			"A stack that needs no write is ok.",
	}
}

func expectedAmong(options option.Set) any {
	if i := slices.IndexFunc(options, func(o option.Option) bool { return o.Name == expectOption }); i >= 0 {
		return *options[i].Into.(*any)
	}
	return nil
}

// expectation is the value of expect_plan: an id, or saved plans. A nil one expects nothing.
type expectation struct {
	// given is nil once it has been loaded.
	given any
	id    *fingerprint
	// saved holds plans as results have them, by their objects.
	saved map[string][]*value.Map
}

func (x *expectation) load(ctx context.Context, reader *files.Reader) (err error) {
	if x == nil || x.given == nil {
		return nil
	}
	document := x.given
	x.given, x.saved = nil, map[string][]*value.Map{}
	if text, isText := document.(string); isText {
		if parts := fingerprintText().FindStringSubmatch(strings.TrimSpace(text)); parts != nil {
			x.id = &fingerprint{parts[1], parts[2], parts[3]}
			return nil
		}
		document, err = readSaved(ctx, reader, text)
	}
	if err == nil {
		err = x.add(document)
	}
	if err != nil {
		return fmt.Errorf("option %s takes a plan's id, a saved plan or the path of one: %w", expectOption, err)
	}
	return nil
}

func readSaved(ctx context.Context, reader *files.Reader, path string) (any, error) {
	if strings.TrimSpace(path) == "" {
		return nil, errors.New("it is empty")
	}
	_, data, err := reader.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return value.ParseMap(data)
}

// add finds the plans at any depth, so it takes the callback's file, a task's result and Salt's output alike.
func (x *expectation) add(document any) (err error) {
	plan, _ := document.(*value.Map)
	switch basis := plan.Map(basisKey); {
	case !basis.Has("object") || !plan.Has("resources"):
		value.Rebuild(document, func(inner any) any { err = errors.Join(err, x.add(inner)); return nil })
	case !value.Equal(basis.Get("format"), basisFormat):
		err = fmt.Errorf("the plan of %s is damaged or from a later Tenon; upgrade Tenon, or save it again", basis.Text("object"))
	default:
		x.saved[basis.Text("object")] = append(x.saved[basis.Text("object")], plan)
	}
	return err
}

// check refuses a write that was not reviewed, and says what differs. basis is nil if the task cannot tell.
func (x *expectation) check(subject string, basis *Basis, impact Impact) error {
	switch {
	case x == nil:
		return nil
	case basis == nil:
		return refusal(subject, []string{"its inputs are not known well enough to compare them"})
	case x.id != nil:
		return x.checkID(subject, fingerprintOf(*basis, impact))
	}
	reasons := []string{"the saved plan has nothing for " + basis.Object}
	for _, reviewed := range x.saved[basis.Object] {
		if reasons = differencesFromReviewed(reviewed, *basis, impact); reasons == nil {
			return nil
		}
	}
	return refusal(subject, reasons)
}

func (x *expectation) checkID(subject string, now fingerprint) error {
	var reasons []string
	if now.object != x.id.object {
		reasons = append(reasons, "what is in the cloud has changed since, or the id is for something else")
	}
	if now.inputs != x.id.inputs {
		reasons = append(reasons, "the inputs differ (if some were not known at the review, give the saved plan in place of its id)")
	}
	if now.steps != x.id.steps {
		reasons = append(reasons, "the steps differ")
	}
	return refusal(subject, reasons)
}

func refusal(subject string, reasons []string) error {
	if reasons == nil {
		return nil
	}
	return fmt.Errorf("%s: the plan is not the one that was reviewed, so nothing was written: %s; review it again", subject, strings.Join(reasons, "; "))
}

func differencesFromReviewed(reviewed *value.Map, basis Basis, impact Impact) (reasons []string) {
	was, action := reviewed.Map(basisKey), actionsNamed(reviewed.Text("action"))
	// A run that recreates the object may have been stopped after the deletion.
	if was.Text("state") != digest(basis.State) && (basis.State != nil || action != Create) {
		reasons = append(reasons, "the "+impact.Kind+" has changed since")
	}
	if names := mismatchedKeys(basis.Inputs, was.Map("inputs")); len(names) > 0 {
		reasons = append(reasons, "these inputs differ: "+strings.Join(names, ", "))
	}
	if action != impact.Action {
		reasons = append(reasons, fmt.Sprintf("the action is %s, and was %s", impact.Action, action))
	}
	if steps := unreviewed(impact.Steps, reviewed.Maps("resources")); steps != nil {
		reasons = append(reasons, "these steps were not in it: "+strings.Join(steps, ", "))
	}
	return reasons
}

// unreviewed describes each step that may do more than the reviewed plan allowed.
func unreviewed(steps []Step, reviewed []*value.Map) (words []string) {
	allowed := map[string]Actions{}
	for _, step := range reviewed {
		actions := actionsNamed(value.Only[string](step.List("possible"))...)
		if step.Get("disrupts") == true {
			actions |= disrupt
		}
		if actions.Has(Delete) {
			actions |= Retain
		}
		allowed[step.Text("name")] |= actions
	}
	for _, step := range steps {
		excess := (step.Possible | step.harm()) &^ (None | allowed[step.Name] | allowed[Any])
		for i, character := range step.Name {
			if character == '/' {
				excess &^= allowed[step.Name[:i+1]+Any]
			}
		}
		if excess != 0 {
			words = append(words, excess.Worst().String()+" "+step.Name)
		}
	}
	return words
}
