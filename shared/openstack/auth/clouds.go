package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// cloudFiles is clouds.yaml and secure.yaml.
type cloudFiles struct{ clouds, secure configFile }

func readCloudFiles(ctx context.Context, env *runenv.Env) (cloudFiles, error) {
	clouds, cloudsErr := findConfig(ctx, env, "clouds", "OS_CLIENT_CONFIG_FILE")
	secure, secureErr := findConfig(ctx, env, "secure", "OS_CLIENT_SECURE_FILE")
	return cloudFiles{clouds, secure}, errors.Join(cloudsErr, secureErr)
}

func (f cloudFiles) entries() *value.Map {
	return merged(f.clouds.content.Map("clouds"), f.secure.content.Map("clouds"))
}

func (f cloudFiles) cloud(ctx context.Context, env *runenv.Env, name, region string) (cloud, error) {
	path := cmp.Or(f.clouds.path, f.secure.path)
	entries := f.entries()
	switch {
	case path == "":
		return cloud{}, fmt.Errorf("cloud %q: no clouds.yaml in %s; put one there or set OS_CLIENT_CONFIG_FILE",
			name, strings.Join(configFolders(), ", "))
	case entries.Len() == 0:
		return cloud{}, fmt.Errorf("cloud %q: %s has no mapping of clouds under the key \"clouds\"", name, path)
	case !entries.Has(name):
		return cloud{}, fmt.Errorf("%s: %w", path, option.Unknown("cloud", name, entries.Keys()))
	}
	return describedCloud(ctx, env, fmt.Sprintf("cloud %q in %s", name, path), entries.Map(name), region)
}

// merged returns base with the values of overlay, at every depth. A null in overlay keeps the value of base.
func merged(base, overlay *value.Map) *value.Map {
	result := base.Clone()
	for key, v := range overlay.All() {
		if inner, isMap := v.(*value.Map); isMap {
			result.Set(key, merged(base.Map(key), inner))
		} else if v != nil || !base.Has(key) {
			result.Set(key, v)
		}
	}
	return result
}

// describedCloud reads an entry in the form of clouds.yaml. The entry overrides its vendor profile, and the
// region's own settings override both.
func describedCloud(ctx context.Context, env *runenv.Env, origin string, entry *value.Map, region string) (cloud, error) {
	found, err := entrySettings(ctx, env, entry, region)
	if err != nil {
		return cloud{}, fmt.Errorf("%s: %w", origin, err)
	}
	return cloud{origin: origin, settings: found}, nil
}

func entrySettings(ctx context.Context, env *runenv.Env, entry *value.Map, region string) (settings, error) {
	own, err := flatten(env, entry)
	if err != nil {
		return nil, err
	}
	profile, err := vendorProfile(ctx, env, own)
	if err != nil {
		return nil, err
	}
	found, err := flatten(env, profile)
	if err != nil {
		return nil, err
	}
	maps.Copy(found, own)
	regions := listedRegions(entry)
	if regions.Len() == 0 && own["region_name"] == "" {
		regions = listedRegions(profile)
	}
	if regions.Len() == 0 {
		return found, nil
	}
	region = cmp.Or(region, regions.Keys()[0])
	if !regions.Has(region) {
		return nil, option.Unknown("region", region, regions.Keys())
	}
	regional, err := flatten(env, regions.Map(region))
	found.override(regional)
	found["region_name"] = region
	return found, err
}

// vendorProfile finds the entry of clouds-public.yaml that a cloud builds on, if it names one.
func vendorProfile(ctx context.Context, env *runenv.Env, own settings) (*value.Map, error) {
	name := cmp.Or(own["profile"], own["cloud"])
	if name == "" {
		return nil, nil
	}
	file, err := findConfig(ctx, env, "clouds-public", "")
	if err != nil {
		return nil, err
	}
	profiles := file.content.Map("public-clouds")
	if profiles.Has(name) {
		return profiles.Map(name), nil
	}
	err = fmt.Errorf("%w (Tenon has no built-in vendor profiles: describe it in clouds-public.yaml, or give auth_url)",
		option.Unknown("profile", name, profiles.Keys()))
	if own["auth_url"] == "" {
		return nil, err
	}
	env.Warn("The cloud's profile is ignored: %v", err)
	return nil, nil
}

// listedRegions maps each region that an entry lists to the settings that apply only in that region.
func listedRegions(entry *value.Map) *value.Map {
	listed := slices.Concat(entry.List("regions"), entry.List("region_name"))
	if names := strings.Split(entry.Text("region_name"), ","); len(names) > 1 {
		listed = append(listed, value.ListOf(names)...)
	}
	regions := value.MapOf()
	for _, region := range listed {
		if name, isName := value.ScalarText(region); isName {
			regions.Set(strings.TrimSpace(name), nil)
		} else if described, isMap := region.(*value.Map); isMap {
			regions.Set(described.Text("name"), described.Map("values"))
		}
	}
	return regions
}
