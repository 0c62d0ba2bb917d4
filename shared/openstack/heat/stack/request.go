package stack

import (
	"fmt"
	"net/http"

	"tenon/shared/base/transport"
	"tenon/shared/openstack/heat/heatapi"
)

// definition is what a create and an update both send. digests is the record to store, or "".
func (p *Planner) definition(diff *difference, digests string) heatapi.Definition {
	definition := heatapi.Definition{
		Template: diff.send.Top.Template, Environment: diff.send.Environment, Files: diff.send.FileTexts(),
		Rollback: p.Rollback, Timeout: p.Timeout,
	}
	definition.Files.SetIf(digests != "", digestFile, digests)
	if len(p.Tags) > 0 {
		definition.Tags = p.Tags
	}
	return definition
}

// writeError describes a failed write, and marks a conflict so that the engine retries the task.
func (p *Planner) writeError(doing string, err error) error {
	if heatapi.IsConflict(err) {
		err = fmt.Errorf("%w; %w", err, transport.ErrConflict)
	}
	return fmt.Errorf("%s stack %s: %w", doing, p.Name, err)
}

// previewError turns the answer to a preview into the failure that a real run would meet, if any.
func (p *Planner) previewError(doing string, err error) error {
	switch {
	case err == nil:
		return nil
	case transport.Status(err) == http.StatusBadRequest || transport.Status(err) == http.StatusConflict:
		return p.writeError(doing, err)
	default:
		p.env.Warn("Heat could not preview stack %s, so a real run may yet be refused: %v", p.Name, err)
		return nil
	}
}
