package kubeapi

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// workloadKinds has the kinds that can be restarted, by each name that kubectl takes for them.
var workloadKinds = map[string]Kind{
	"deployment": Deployment, "deployments": Deployment, "deploy": Deployment,
	"statefulset": StatefulSet, "statefulsets": StatefulSet, "sts": StatefulSet,
	"daemonset": DaemonSet, "daemonsets": DaemonSet, "ds": DaemonSet,
}

// ParseWorkload reads a name such as deployment/web.
func ParseWorkload(namespace, text string) (Ref, error) {
	kindName, name, _ := strings.Cut(text, "/")
	kind, isKnown := workloadKinds[strings.TrimSuffix(strings.ToLower(kindName), ".apps")]
	if !isKnown || !validName().MatchString(name) {
		return Ref{}, fmt.Errorf("expected deployment/NAME, statefulset/NAME or daemonset/NAME, got %q", text)
	}
	return Ref{kind, namespace, name}, nil
}

// Short is the reverse of ParseWorkload.
func (r Ref) Short() string { return strings.ToLower(string(r.Kind)) + "/" + r.Name }

// Restart rolls a workload's pods as kubectl does, by setting a time in their template. Repeating it with the
// same time changes nothing. It warns if no pod will be replaced.
func (c *Client) Restart(ctx context.Context, workload Ref, at string) error {
	return c.restart(ctx, workload, at, "")
}

// DryRunRestart asks whether the server would accept Restart.
func (c *Client) DryRunRestart(ctx context.Context, workload Ref, at string) error {
	return c.restart(transport.Harmless(ctx), workload, at, "&dryRun=All")
}

func (c *Client) restart(ctx context.Context, workload Ref, at, extraQuery string) error {
	template := value.MapOf("metadata", value.MapOf("annotations", value.MapOf("kubectl.kubernetes.io/restartedAt", at)))
	patched, err := c.call(ctx, http.MethodPatch, workload.path()+"?fieldManager=tenon"+extraQuery, value.MapOf("spec", value.MapOf("template", template)))
	switch spec := patched.Map("spec"); {
	case isNotFound(err, workload):
		c.env.Warn("There is no %s to restart.", workload)
		return nil
	case spec.Get("paused") == true:
		c.env.Warn("%s is paused, so its pods restart only when it is resumed.", workload)
	case spec.Map("updateStrategy").Text("type") == "OnDelete":
		c.env.Warn("%s has the strategy OnDelete, so its pods restart only when they are deleted.", workload)
	}
	return c.wrapError("restarting", workload, err)
}
