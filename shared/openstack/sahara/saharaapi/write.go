package saharaapi

import (
	"context"
	"fmt"
	"net/http"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Create makes a template, and returns its id. If someone else took the name first, the error is a
// transport.ErrConflict.
func (c *Client) Create(ctx context.Context, kind Kind, name string, fields *value.Map) (string, error) {
	body := fields.Clone()
	body.Set("name", name)
	reply, err := c.call(ctx, http.MethodPost, kind.path(), body, kind.key())
	if fault := errorName(err); fault == "NAME_ALREADY_EXISTS" || fault == "DB_DUPLICATE_ENTRY" {
		err = fmt.Errorf("%w; %w", err, transport.ErrConflict)
	}
	if err != nil {
		return "", fmt.Errorf("creating %s %s: %w", kind, name, err)
	}
	return decodeRef(kind, reply.Map(kind.key())).ID, nil
}

// Update replaces the given fields of a template, and leaves the others alone.
func (c *Client) Update(ctx context.Context, template Ref, fields *value.Map) error {
	if _, err := c.send(ctx, http.MethodPatch, template.path(), fields); err != nil {
		return fmt.Errorf("updating %s: %w", template, err)
	}
	return nil
}

// Delete deletes a template. It is no error if the template is already gone.
func (c *Client) Delete(ctx context.Context, template Ref) error {
	_, err := c.send(ctx, http.MethodDelete, template.path(), nil)
	if err != nil && errorName(err) != "NOT_FOUND" {
		return fmt.Errorf("deleting %s: %w", template, err)
	}
	return nil
}
