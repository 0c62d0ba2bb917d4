package kubeapi

import (
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// ModuleResults returns the part of module_results that all Kubernetes modules share. It has the
// shape that openshift-ansible's modules return.
func (c *Client) ModuleResults(ref Ref, results []any, exists bool) *value.Map {
	fields := value.MapOf(
		"returncode", value.Int(0),
		"cmd", mask.Verbatim{Value: "GET " + c.cluster.Server + strings.TrimSuffix(ref.path(), "/")},
		"server", mask.Verbatim{Value: c.cluster.Server},
		"results", results,
		"exists", exists,
	)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	fields.SetIf(c.debug, "requests", slices.Clone(c.requests))
	return fields
}
