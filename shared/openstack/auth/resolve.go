package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// cloud is the settings to sign in with, and where the user can find them.
type cloud struct {
	origin string
	source source
	settings
	// pathsOfOptions holds the paths that the task's own options give. Any other path is read on the host that runs the task.
	pathsOfOptions []string
	// mismatch is "another user" or "another Keystone" if the variables are not for this cloud.
	mismatch string
	// withheld names the variables that were not used for that reason, for the error about a missing setting.
	withheld string
}

// source is how a cloud was chosen, as far as that decides what the variables may add to it.
type source int

const (
	fromElsewhere source = iota
	fromOSCloud
	fromAuthOption
)

// resolve chooses a source of settings, overrides it with the task's options, and fills it in from the variables.
func (c *Connection) resolve(ctx context.Context, env *runenv.Env, serviceType string) (cloud, error) {
	v, variablesErr := readVariables(env)
	options, optionsErr := flatten(env, c.overrides())
	if err := errors.Join(variablesErr, optionsErr); err != nil {
		return cloud{}, err
	}
	chosen, err := c.choose(ctx, env, options, v.settings)
	if err != nil {
		return cloud{}, err
	}
	chosen.warnOfOutrankedOptions(env, options, serviceType)
	if chosen.origin == variablesOrigin {
		chosen.override(options)
	} else {
		chosen.complete(ctx, env, options, v)
	}
	c.warnOfEmptyOptions(env, chosen)
	chosen.warnOfUnusedProvider(env)
	return chosen, nil
}

// complete adds the options and the variables to a cloud, and warns of the variables' effects.
func (c *cloud) complete(ctx context.Context, env *runenv.Env, options settings, v variables) {
	owner := ownerOfVariables(ctx, env, *c, v)
	c.override(options)
	before := maps.Clone(c.settings)
	c.borrow(v, owner, options)
	c.warnOfDecidingVariables(env, v, before)
	if c.source == fromOSCloud {
		c.warnOfIgnoredVariables(env, v, options)
	} else if !c.hasAny(projectKeys...) {
		c.handleMissingProject(ctx, env, v)
	}
	if c.source == fromAuthOption {
		c.warnOfVariablesBesideAuth(env, v, options)
	}
}

func (c *Connection) choose(ctx context.Context, env *runenv.Env, options, variables settings) (cloud, error) {
	inline, isInline := c.cloud.(*value.Map)
	name, isName := value.ScalarText(c.cloud)
	switch {
	case isInline && inline.Len() > 0:
		return inlineCloud(ctx, env, inline, c.region)
	case name != "":
		return namedCloud(ctx, env, name, c.region, variables)
	case c.cloud != nil && !isInline && !isName:
		return cloud{}, fmt.Errorf("option cloud: expected a name or a mapping, got %s", value.Kind(c.cloud))
	case options.hasAny("auth_url"):
		return cloud{origin: "the auth option", source: fromAuthOption, settings: settings{}}, nil
	case env.Credentials != nil:
		return frontCloud(env)
	case variables.hasAny("cloud"):
		return cloudFromVariable(ctx, env, c.region, variables)
	case variables.hasAny("auth_url"):
		return cloud{origin: variablesOrigin, settings: maps.Clone(variables)}, nil
	default:
		return onlyCloud(ctx, env, c.region)
	}
}

func namedCloud(ctx context.Context, env *runenv.Env, name, region string, variables settings) (cloud, error) {
	// openstacksdk treats the OS_* variables as a cloud with a name.
	if name == cmp.Or(variables["cloud_name"], "envvars") && variables.hasAny("auth_url") {
		return cloud{origin: variablesOrigin, settings: maps.Clone(variables)}, nil
	}
	found, err := readCloudFiles(ctx, env)
	if err != nil {
		return cloud{}, err
	}
	return found.cloud(ctx, env, name, region)
}

// inlineCloud reads a mapping as openstack.connect reads its arguments: its key "cloud" names an
// entry to start from.
func inlineCloud(ctx context.Context, env *runenv.Env, entry *value.Map, region string) (cloud, error) {
	own := entry.Clone()
	own.Delete("cloud")
	region = cmp.Or(region, entry.Text("region_name"))
	inline, err := describedCloud(ctx, env, "the cloud option", own, region)
	if err != nil || entry.Text("cloud") == "" {
		return inline, err
	}
	base, err := namedCloud(ctx, env, entry.Text("cloud"), region, nil)
	if err == nil {
		base.override(inline.settings)
	}
	return base, err
}

// frontCloud is the cloud that the front's own configuration describes.
func frontCloud(env *runenv.Env) (cloud, error) {
	found, err := flatten(env, env.Credentials.Settings)
	if err = cmp.Or(env.Credentials.Err, err); err != nil {
		return cloud{}, fmt.Errorf("%s: %w", env.Credentials.Origin, err)
	}
	return cloud{origin: env.Credentials.Origin, settings: found}, nil
}

// onlyCloud is the cloud meant when none is named: the only one in clouds.yaml.
func onlyCloud(ctx context.Context, env *runenv.Env, region string) (cloud, error) {
	found, err := readCloudFiles(ctx, env)
	if err != nil {
		return cloud{}, err
	}
	switch names := found.entries().Keys(); len(names) {
	case 0:
		return cloud{}, errors.New("there are none; give cloud, or auth with an auth_url, or source an openrc file" +
			" (in Salt, also profile or the keystone.* settings)")
	case 1:
		return found.cloud(ctx, env, names[0], region)
	default:
		return cloud{}, fmt.Errorf("clouds.yaml has several clouds, and none is chosen; set cloud or OS_CLOUD to one of %s", strings.Join(names, ", "))
	}
}

// cloudFromVariable is the cloud that OS_CLOUD names, in the region that OS_REGION_NAME does.
func cloudFromVariable(ctx context.Context, env *runenv.Env, region string, variables settings) (cloud, error) {
	named, err := namedCloud(ctx, env, variables["cloud"], cmp.Or(region, variables["region_name"]), variables)
	if err != nil {
		return cloud{}, fmt.Errorf("OS_CLOUD: %w", err)
	}
	if region == "" && variables.hasAny("region_name") {
		named.settings["region_name"] = variables["region_name"]
	}
	named.source = fromOSCloud
	return named, nil
}
