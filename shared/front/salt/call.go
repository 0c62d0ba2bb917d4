package salt

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"

	"tenon/shared/base/files"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Call answers one request of the extension: with the function's return, with an error to raise, or
// with the salt:// files that it lacks.
func (f Function) Call(ctx context.Context, request *value.Map, run *engine.Run) (answer *value.Map, failed bool) {
	fetched, err := fetchedFiles(request)
	if err != nil {
		return value.MapOf("error", err.Error()), true
	}
	run.Files.Salt, run.Settings = fetched, request.Map("settings")
	args := f.arguments(request.Map("args"), run)
	out := f.execute(ctx, args, run, request.Get("test") == true)
	if errors.Is(out.Err, files.ErrLacking) {
		return value.MapOf("lacks", value.MapOf("files", fetched.LackedFiles, "folders", fetched.LackedFolders)), false
	}
	if f.Result == nil {
		return value.MapOf("return", StateReturn(args.Get("name"), out)), out.Err != nil
	}
	for _, warning := range out.Warnings {
		run.Progress("Warning: %s", warning)
	}
	result, err := f.Result(out, args)
	if err != nil {
		return value.MapOf("error", out.Message), true
	}
	return value.MapOf("return", result), out.Err != nil
}

// pillarMask is what pillar.get returns outside a template, since Salt 3008.
const pillarMask = `"**********"`

func (f Function) execute(ctx context.Context, args *value.Map, run *engine.Run, test bool) engine.Outcome {
	for name, v := range args.All() {
		if bytes.Contains(value.JSON(v), []byte(pillarMask)) {
			return engine.Failure(fmt.Errorf("option %s holds Salt's mask in place of a pillar value; in a slot, use pillar.raw", name))
		}
	}
	return engine.Execute(ctx, f.task(), args, run, test)
}

func fetchedFiles(request *value.Map) (*files.SaltFiles, error) {
	fetched := &files.SaltFiles{Files: map[files.Location][]byte{}, Folders: map[files.Location][]string{}}
	for address, v := range request.Map("files").All() {
		var content []byte
		if encoded, found := v.(string); found {
			var err error
			if content, err = base64.StdEncoding.DecodeString(encoded); err != nil {
				return nil, fmt.Errorf("reading %s from Salt: %w", address, err)
			}
		}
		fetched.Files[files.Location(address)] = content
	}
	for address, v := range request.Map("folders").All() {
		var names []string
		if list, found := v.([]any); found {
			names = value.Only[string](list)
		}
		fetched.Folders[files.Location(address)] = names
	}
	return fetched, nil
}
