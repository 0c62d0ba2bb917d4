package secrettask

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

func (c *collector) addFiles(ctx context.Context, files []file) error {
	return addEach(slices.All(files), func(_ int, f file) error { return c.addFile(ctx, f) })
}

func (c *collector) addFile(ctx context.Context, f file) error {
	location, data, err := c.run.Files.Open(ctx, f.path)
	if err != nil {
		return err
	}
	return c.add(cmp.Or(f.name, location.Base()), string(data))
}

// addFolder adds each plain file in a folder, under the file's name.
func (c *collector) addFolder(ctx context.Context, path string) error {
	folder, err := c.run.Files.Locate(path)
	if err != nil {
		return err
	}
	names, err := c.run.Files.List(ctx, folder)
	if err != nil {
		return err
	} else if len(names) == 0 {
		return fmt.Errorf("%s holds no plain file; to empty the secret, give data: {}", folder)
	}
	return addEach(slices.All(names), func(_ int, name string) error {
		location, err := c.run.Files.Resolve(folder.Folder(), name)
		if err != nil {
			return err
		}
		return c.addFile(ctx, file{name, string(location)})
	})
}

// addEnvFile adds each KEY=VALUE line of a file.
func (c *collector) addEnvFile(ctx context.Context, path string) error {
	location, data, err := c.run.Files.Open(ctx, path)
	if err != nil {
		return err
	}
	entries, err := parseEnvFile(data)
	if err != nil {
		return fmt.Errorf("%s: %w", location, err)
	} else if len(entries) == 0 {
		return fmt.Errorf("%s holds no KEY=VALUE line; to empty the secret, give data: {}", location)
	}
	return addEach(slices.All(entries), func(_ int, entry envEntry) error {
		if difference := entry.shellDifference(); difference != "" {
			c.run.Warn("%s: line %d: the value of %s %s, which a shell would drop; it is stored as written, as by kubectl.",
				location, entry.line, entry.key, difference)
		}
		if entry.mayEndBase64 {
			c.run.Warn("%s: line %d is stored as an empty key, but could be the end of line %d's base64; "+
				"join the two or, if it is a key, put an empty line before it.", location, entry.line, entry.line-1)
		}
		return c.add(entry.key, entry.text)
	})
}
