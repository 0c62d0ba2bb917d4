package kubeapi

import (
	"errors"
	"fmt"
	"net/http"

	"tenon/shared/base/transport"
)

// status is the body of the API server's error replies. It is empty for any other error.
type status struct {
	reason, message string
	// resource is the kind of object that the error is about, spelled as in a URL: "secrets".
	resource string
}

func statusOf(err error) status {
	return status{
		reason:   transport.Field(err, "reason"),
		message:  transport.Field(err, "message"),
		resource: transport.Field(err, "details.kind"),
	}
}

// useStatusMessage makes an error reply show the server's message, and not the whole body.
func useStatusMessage(err error) {
	message := statusOf(err).message
	if refusal, ok := errors.AsType[*transport.Refusal](err); ok && message != "" {
		refusal.Reason = message
	}
}

// isNotFound tells whether the server says that the object does not exist. A 404 alone is not
// enough, because a wrong address or a missing namespace gives one too.
func isNotFound(err error, ref Ref) bool {
	status := statusOf(err)
	return status.reason == "NotFound" && status.resource == ref.Kind.resource()
}

// IsAlreadyExists tells whether a create failed only because the name is in use.
func IsAlreadyExists(err error) bool { return statusOf(err).reason == "AlreadyExists" }

// IsForbidden tells whether the user lacks the permission for a request.
func IsForbidden(err error) bool { return transport.Status(err) == http.StatusForbidden }

// wrapError says which action on which object failed, and marks the errors that the engine handles:
// a conflict and a missing namespace. It returns nil if err is nil.
func (c *Client) wrapError(action string, ref Ref, err error) error {
	if err == nil {
		return nil
	}
	err = fmt.Errorf("%s %s at %s: %w", action, ref, c.cluster.Server, err)
	switch code := transport.Status(err); {
	case code == http.StatusConflict || isNotFound(err, ref):
		return fmt.Errorf("%w; %w", err, transport.ErrConflict)
	case code == http.StatusNotFound && statusOf(err).resource == "namespaces":
		return transport.MissingError{Err: fmt.Errorf("%w; create the namespace first, or set create_namespace", err)}
	case code == http.StatusUnauthorized:
		return fmt.Errorf("%w; check the credentials", err)
	default:
		return err
	}
}
