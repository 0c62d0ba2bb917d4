package auth

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

var interfaces = []string{"public", "internal", "admin"}

// settingPrefix starts the name of a setting that is for one type of service.
func settingPrefix(serviceType string) string { return strings.ReplaceAll(serviceType, "-", "_") + "_" }

func (s settings) region(serviceType string) string {
	return cmp.Or(s[settingPrefix(serviceType)+"region_name"], s["region_name"])
}

// endpoint finds a service's URL: the one that the settings give, or else the catalog's.
func endpoint(env *runenv.Env, s settings, t *token, serviceType string) (string, error) {
	prefix := settingPrefix(serviceType)
	for _, key := range []string{prefix + "endpoint_override", prefix + "endpoint"} {
		if s.hasAny(key) {
			address := completeOverride(s.address(key), serviceType, t.Project.ID)
			return address, checkURL(key, address)
		}
	}
	var endpoints []tokens.Endpoint
	name := s[prefix+"service_name"]
	for _, entry := range t.Catalog {
		if entry.Type == cmp.Or(s[prefix+"service_type"], serviceType) && (name == "" || name == entry.Name) {
			endpoints = append(endpoints, entry.Endpoints...)
		}
	}
	switch {
	case len(endpoints) == 0 && t.Project.ID == "":
		return "", errors.New("the token is for no project; give project_name or project_id")
	case len(endpoints) == 0:
		return "", fmt.Errorf("the catalog does not list it; if the cloud has it, set %sendpoint_override", prefix)
	}
	wanted := strings.TrimSuffix(cmp.Or(s[prefix+"interface"], s["interface"], "public"), "URL")
	address, err := pickEndpoint(env, endpoints, s.region(serviceType), wanted)
	if serviceType == "identity" {
		address = identityV3(address)
	}
	return address, err
}

func pickEndpoint(env *runenv.Env, endpoints []tokens.Endpoint, region, wanted string) (string, error) {
	var regions, offered []string
	var matches []tokens.Endpoint
	for _, e := range endpoints {
		regions = append(regions, e.Region)
		if region == "" || region == e.Region {
			offered = append(offered, e.Interface)
			if e.Interface == wanted {
				matches = append(matches, e)
			}
		}
	}
	switch {
	case offered == nil:
		return "", option.Unknown("region", region, value.Distinct(regions))
	case matches == nil:
		return "", fmt.Errorf("it has no %s endpoint; set interface to %s", wanted, strings.Join(value.Distinct(offered), " or "))
	}
	first := matches[0]
	if slices.ContainsFunc(matches, func(e tokens.Endpoint) bool { return e.Region != first.Region }) {
		env.Warn("No region is set, so Tenon uses %s, the first in the catalog. Set region_name to choose one.", first.Region)
	}
	return strings.TrimRight(first.URL, "/"), nil
}

// completeOverride puts the project into an override. It also adds what version discovery would, since
// Heat's 404 from too short a URL would read as "no such stack".
func completeOverride(address, serviceType, projectID string) string {
	address = strings.NewReplacer("%(project_id)s", projectID, "%(tenant_id)s", projectID).Replace(address)
	switch {
	case serviceType == "identity":
		return identityV3(address)
	case serviceType == "orchestration" && !strings.Contains(address, "/v1/") && !strings.HasSuffix(address, projectID):
		return strings.TrimSuffix(address, "/v1") + "/v1/" + projectID
	default:
		return address
	}
}
