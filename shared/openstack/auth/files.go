package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// siteFolder is a variable so that tests need not read the machine's own.
var siteFolder = "/etc/openstack"

// configFile is clouds.yaml or one of its companions. One that was not found is empty.
type configFile struct {
	path    string
	content *value.Map
}

// configPath is the key under which tasks share a file's content. The file may be a pipe.
type configPath string

// configFolders lists where openstacksdk looks, in its order.
func configFolders() []string {
	folders := []string{"."}
	if config := os.Getenv("XDG_CONFIG_HOME"); config != "" {
		folders = append(folders, filepath.Join(config, "openstack"))
	}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".config", "openstack"))
	}
	for _, config := range filepath.SplitList(cmp.Or(os.Getenv("XDG_CONFIG_DIRS"), "/etc/xdg")) {
		folders = append(folders, filepath.Join(config, "openstack"))
	}
	return slices.Compact(append(folders, siteFolder))
}

// findConfig reads the first file with the given stem, trying first the one that variable names.
func findConfig(ctx context.Context, env *runenv.Env, stem, variable string) (configFile, error) {
	var paths []string
	named := os.Getenv(variable)
	if named != "" {
		paths = append(paths, named)
	}
	for _, folder := range configFolders() {
		for _, extension := range []string{".yaml", ".yml", ".json"} {
			paths = append(paths, filepath.Join(folder, stem+extension))
		}
	}
	for _, path := range paths {
		data, err := runenv.Share(ctx, env, configPath(path), func() ([]byte, error) { return files.ReadFile(ctx, path) })
		if files.IsPastLimit(err) || err != nil && ctx.Err() != nil {
			return configFile{}, err
		} else if err != nil {
			if path == named || !errors.Is(err, fs.ErrNotExist) && exists(path) {
				env.Warn("Skipped a %s file: %v.", stem, err)
			}
			continue
		}
		content, err := value.ParseMapAsTyped(data)
		if err != nil {
			return configFile{}, fmt.Errorf("%s: %w", path, err)
		}
		return configFile{path, content}, nil
	}
	return configFile{}, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
