package stack

import (
	"context"
	"crypto/rand"
	"net/http"

	"tenon/shared/base/parallel"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

// updatePreview asks Heat once, for both the plan and the dry run.
type updatePreview struct {
	*Planner
	current *heatapi.Stack
	diff    *difference
	once    parallel.Once[previewAnswer]
}

type previewAnswer struct {
	plan.Preview
	// refusal is the failure that a real run would meet, or nil.
	refusal error
}

func (u *updatePreview) get(ctx context.Context) previewAnswer {
	answer, err := u.once.Get(ctx, func() (previewAnswer, error) { return u.ask(ctx), nil })
	if err != nil {
		return previewAnswer{Preview: plan.Preview{IsMissing: true}, refusal: err}
	}
	return answer
}

func (u *updatePreview) ask(ctx context.Context) previewAnswer {
	if u.diff.comparison.Wanted.HasPlaceholders() {
		return previewAnswer{refusal: u.previewError("updating", u.diff, u.validate(ctx, u.diff))}
	}
	request := u.updateRequest(u.current, u.diff, "")
	whole, nestedErr := u.client.PreviewUpdate(ctx, u.current.Ref, request, true)
	if nestedErr == nil {
		return previewAnswer{Preview: plan.NewPreview(whole)}
	} else if u.awaitsObject(nestedErr) {
		return previewAnswer{refusal: u.previewError("updating", u.diff, nestedErr)}
	}
	top, err := u.client.PreviewUpdate(ctx, u.current.Ref, request, false)
	if err == nil {
		u.env.Warn("Heat could not preview the nested stacks of %s, so their steps come from Tenon's own evaluation alone.", u.Name)
		answer := previewAnswer{Preview: plan.NewPreview(top)}
		answer.LacksNested = !u.diff.mayConfusePreview(true) || !heatapi.IsBadRequest(nestedErr)
		return answer
	}
	return previewAnswer{plan.Preview{IsMissing: !u.diff.confusedPreview(err)}, u.previewError("updating", u.diff, err)}
}

// previewCreate asks whether Heat would create the stack under a name.
func (p *Planner) previewCreate(ctx context.Context, name string, diff *difference) error {
	if diff.comparison.Wanted.HasPlaceholders() {
		return p.validate(ctx, diff)
	}
	return p.client.PreviewCreate(ctx, name, p.definition(diff, ""))
}

// validate replaces the preview when the inputs have placeholders, which Heat would treat as real values. Heat's
// validation ignores parameter values, so the known ones are previewed in a template that has only parameters.
func (p *Planner) validate(ctx context.Context, diff *difference) error {
	if p.Partial { // Heat validates only whole inputs.
		return nil
	}
	whole := p.definition(diff, "")
	var alone heatapi.Definition
	alone.Template, alone.Environment = template.KnownParameters(whole.Template, whole.Environment)
	if alone.Files = value.MapOf(); alone.Template.Map("parameters").Len() > 0 {
		if err := p.client.PreviewCreate(ctx, "preview-"+rand.Text(), alone); err != nil {
			return err
		}
	}
	if placeholder.In(whole.Template) {
		return nil
	}
	whole.Environment = template.WithoutUnknownParameters(whole.Environment)
	return p.client.Validate(ctx, whole)
}

// awaitsObject tells whether Heat misses something that an earlier task may yet make.
func (p *Planner) awaitsObject(err error) bool {
	return p.AwaitsWrites && heatapi.NamesMissingObject(err)
}

// confusedPreview tells whether a reference explains a preview's failure. The preview takes every reference as null,
// which a function may refuse. The write itself does not.
func (d *difference) confusedPreview(err error) bool {
	return heatapi.IsFunctionError(err) && d.mayConfusePreview(false)
}

func (d *difference) mayConfusePreview(withNested bool) bool {
	return plan.MayConfusePreview(d.comparison.Wanted, withNested) || plan.MayConfusePreview(d.stored, withNested)
}

// previewError turns the answer to a preview into the failure that a real run would meet, if any.
func (p *Planner) previewError(doing string, diff *difference, err error) error {
	switch {
	case err == nil:
		return nil
	case p.awaitsObject(err):
		return transport.MissingError{Err: p.writeError(doing, err)}
	case transport.Status(err) == http.StatusBadRequest && !diff.confusedPreview(err) || transport.Status(err) == http.StatusConflict:
		return p.writeError(doing, err)
	default:
		p.env.Warn("Heat could not preview stack %s, so it may still refuse the write: %v", p.Name, err)
		return nil
	}
}
