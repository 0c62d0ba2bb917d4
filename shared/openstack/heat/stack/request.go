package stack

import (
	"fmt"
	"net/http"
	"strings"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/lint"
	"tenon/shared/openstack/heat/template"
)

// definition is what a create and an update both send. digests is the record to store, or "".
func (p *Planner) definition(diff *difference, digests string) heatapi.Definition {
	environment, _ := diff.environmentToSend()
	definition := heatapi.Definition{
		Template: diff.send.Top.Template, Environment: environment, Files: diff.send.FileTexts(),
		Rollback: p.Rollback, Timeout: p.Timeout,
	}
	definition.Files.SetIf(digests != "", digestFile, digests)
	if len(p.Tags) > 0 {
		definition.Tags = p.Tags
	}
	return definition
}

func (d *difference) environmentToSend() (environment *value.Map, notText []string) {
	return template.WithHiddenAsText(d.send.Environment, d.comparison.Wanted.Top.Template)
}

// explainEncryption adds the likely cause to a refusal for which a Heat that encrypts gives none.
func explainEncryption(diff *difference, err error) error {
	if _, notText := diff.environmentToSend(); len(notText) > 0 && transport.Status(err) == http.StatusBadRequest {
		return fmt.Errorf("%w; if this Heat encrypts hidden parameters, it takes them only as text, and Tenon cannot write as text "+
			"the value of %s; declare it as json", err, strings.Join(notText, ", "))
	}
	return err
}

// writeError describes a failed write, and marks a conflict so that the engine retries the task.
func (p *Planner) writeError(doing string, err error) error {
	if heatapi.IsConflict(err) {
		err = fmt.Errorf("%w; %w", err, transport.ErrConflict)
	} else if transport.Status(err) == http.StatusBadRequest {
		err = p.withPlace(err)
	}
	return fmt.Errorf("%s stack %s: %w", doing, p.Name, err)
}

// withPlace adds the file and the line that one of Heat's errors is about.
func (p *Planner) withPlace(err error) error {
	if place := lint.Locate(p.Inputs, err.Error()); place != "" {
		return fmt.Errorf("%w (see %s)", err, place)
	}
	return err
}
