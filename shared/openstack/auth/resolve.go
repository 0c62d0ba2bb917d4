package auth

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// cloud is the settings to sign in with, and where the user can find them.
type cloud struct {
	origin string
	settings
}

// resolve chooses a source of settings, and lays the task's options over it.
func (c *Connection) resolve(run *engine.Run) (cloud, error) {
	environment, environmentErr := flatten(run, environmentEntry())
	options, optionsErr := flatten(run, c.overrides())
	if err := errors.Join(environmentErr, optionsErr); err != nil {
		return cloud{}, err
	}
	chosen, err := c.choose(run, options, environment)
	if err != nil {
		return cloud{}, err
	}
	chosen.override(options)
	chosen.borrow(environment)
	chosen.fill(environment, "token_cache")
	return chosen, nil
}

func (c *Connection) choose(run *engine.Run, options, environment settings) (cloud, error) {
	inline, isInline := c.cloud.(*value.Map)
	name, isName := value.ScalarText(c.cloud)
	switch {
	case isInline && inline.Len() > 0:
		return inlineCloud(run, inline, c.region)
	case name != "":
		return namedCloud(run, name, c.region, environment)
	case c.cloud != nil && !isInline && !isName:
		return cloud{}, fmt.Errorf("option cloud: expected a name or a mapping, got %s", value.Kind(c.cloud))
	case options.hasAny("auth_url"):
		return cloud{"the auth option", settings{}}, nil
	case c.profile != "" || saltEntry(run).Len() > 0:
		return saltCloud(run, c.profile)
	case environment.hasAny("cloud"):
		return environmentCloud(run, c.region, environment)
	case environment.hasAny("auth_url"):
		return cloud{environmentOrigin, environment}, nil
	default:
		return onlyCloud(run, c.region)
	}
}

func namedCloud(run *engine.Run, name, region string, environment settings) (cloud, error) {
	// openstacksdk gives the environment a name among the clouds.
	if name == cmp.Or(environment["cloud_name"], "envvars") && environment.hasAny("auth_url") {
		return cloud{environmentOrigin, environment}, nil
	}
	files, err := readCloudFiles(run)
	if err != nil {
		return cloud{}, err
	}
	return files.cloud(run, name, region)
}

// inlineCloud reads a mapping as openstack.connect reads its arguments: its key "cloud" names an
// entry to start from.
func inlineCloud(run *engine.Run, entry *value.Map, region string) (cloud, error) {
	own := entry.Clone()
	own.Delete("cloud")
	region = cmp.Or(region, entry.Text("region_name"))
	inline, err := describedCloud(run, "the cloud option", own, region)
	if err != nil || entry.Text("cloud") == "" {
		return inline, err
	}
	base, err := namedCloud(run, entry.Text("cloud"), region, nil)
	if err == nil {
		base.override(inline.settings)
	}
	return base, err
}

// onlyCloud is the cloud meant when none is named: the only one in clouds.yaml.
func onlyCloud(run *engine.Run, region string) (cloud, error) {
	files, err := readCloudFiles(run)
	if err != nil {
		return cloud{}, err
	}
	switch names := files.entries().Keys(); len(names) {
	case 0:
		return cloud{}, errors.New("there are none; give cloud, or auth with an auth_url, or source an openrc file" +
			" (in Salt, also profile or the keystone.* settings)")
	case 1:
		return files.cloud(run, names[0], region)
	default:
		return cloud{}, fmt.Errorf("no cloud is named; set cloud or OS_CLOUD to one of %s", strings.Join(names, ", "))
	}
}

const environmentOrigin = "the OS_* variables"

// environmentEntry is the OS_* variables as an entry of clouds.yaml.
func environmentEntry() *value.Map {
	entry := value.MapOf()
	for _, variable := range os.Environ() {
		name, text, _ := strings.Cut(variable, "=")
		if key, found := strings.CutPrefix(name, "OS_"); found {
			entry.Set(strings.ToLower(key), text)
		}
	}
	return entry
}

// environmentCloud is the cloud that OS_CLOUD names, in the region that OS_REGION_NAME does.
func environmentCloud(run *engine.Run, region string, environment settings) (cloud, error) {
	region = cmp.Or(region, environment["region_name"])
	named, err := namedCloud(run, environment["cloud"], region, environment)
	if err != nil {
		return cloud{}, fmt.Errorf("OS_CLOUD: %w", err)
	}
	if region != "" {
		named.settings["region_name"] = region
	}
	for _, key := range []string{"project_id", "project_name"} {
		if environment.hasAny(key) && environment[key] != named.settings[key] {
			run.Warn("OS_%s is ignored: the project is that of %s.", strings.ToUpper(key), named.origin)
		}
	}
	return named, nil
}

// borrow takes a secret and certificates that the cloud leaves out from the environment, unless
// that describes another cloud. Horizon's clouds.yaml, for one, has no password.
func (c cloud) borrow(environment settings) {
	if environment.hasAny("auth_url") && environment.authURL() != c.authURL() {
		return
	}
	if !c.hasAny(secretKeys...) {
		c.fill(environment, secretKeys...)
	}
	if !c.hasAny("username", "user_id") {
		c.fill(environment, "username", "user_id")
	}
	if !c.hasAny("cert") {
		c.fill(environment, "cert", "key")
	}
	c.fill(environment, "cacert")
}
