package ocsecret

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"tenon/shared/base/files"
	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/dataobject"
)

type task struct {
	spec dataobject.Spec
	sources
	deleteAfter bool
}

func (t *task) Options() option.Set {
	return t.spec.Options(append(t.options(), option.Set{
		{
			Name: "type", Into: &t.spec.Type,
			Help: "The secret's type. Omitted, an existing secret keeps its own; a new one is `Opaque`, unless `tls`, " +
				"`docker_registry` or a lone `.dockercfg` or `.dockerconfigjson` key says otherwise.",
		},
		{Name: "decode", Into: &t.spec.Decode, Default: false, Help: "With `state: list`, also return the values as text, in `decoded`."},
		{
			Name: "delete_after", Into: &t.deleteAfter, Default: false,
			Help: "Remove the files of `files`, `from_env_file` and `tls` after a real run that succeeds. Each must be " +
				"the absolute path of a plain file.",
		},
	}...))
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) error {
	t.spec.Kind = dataobject.Secret
	if t.spec.State == "present" {
		if err := t.checkDeletable(run.Files); err != nil {
			return err
		}
		if err := t.gather(ctx, run, &t.spec); err != nil {
			return err
		}
	}
	return t.spec.Prepare(ctx, run)
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	plan, err := t.spec.Observe(ctx, run)
	if t.spec.State == "present" && t.deleteAfter {
		plan.Cleanup = t.deleteFiles
	}
	return plan, err
}

func (t *task) checkDeletable(reader *files.Reader) error {
	if !t.deleteAfter {
		return nil
	}
	if t.fromDir != nil {
		return errors.New("delete_after removes only plain files, so it excludes from_dir; list them under files")
	}
	for _, path := range t.paths() {
		location, err := reader.Locate(path)
		if err != nil {
			return err
		}
		if info, err := os.Lstat(path); !filepath.IsAbs(path) || err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("delete_after takes only absolute paths of plain files, and was not given %s as one", location)
		}
	}
	return nil
}

func (t *task) deleteFiles() error {
	for _, path := range t.paths() {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("the secret is as described, but delete_after failed: %w", err)
		}
	}
	return nil
}
