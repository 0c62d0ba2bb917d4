package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/module"
)

const exportCommand = "export"

const exportUsage = `Usage: tenon export NAME DIR [key=value...] [FILE|-] [flags]

Writes the live stack NAME into the folder DIR: its templates and its environment, with an Ansible
playbook and a Salt state that deploy them. It changes nothing in the cloud. If a file exists with
other content, nothing is written unless you give --force. The options say which cloud has the stack.
`

func (p *program) newExportTask() engine.Task {
	return p.modules[slices.IndexFunc(p.modules, func(m module.Module) bool { return m.Export != nil })].Export()
}

// exportOptions leaves out the stack's name, which is an operand.
func (p *program) exportOptions() option.Set { return p.newExportTask().Options().Without("name") }

func (p *program) exportHelp() string {
	return exportUsage + "\nOptions:\n" + optionsHelp("", p.exportOptions()) + "\nFlags:\n"
}

// export writes a stack as a folder. Its operands are the name, the folder and the options that name the cloud.
func (p *program) export(ctx context.Context, operands []string) int {
	if len(operands) < 2 || operands[1] == "" || slices.ContainsFunc(operands[:2], pairForm().MatchString) {
		return p.fail(errors.New("give a stack and a folder: tenon export NAME DIR [key=value...]"))
	}
	file, pairs, err := splitOperands(append(operands[2:], "name="+operands[0]))
	if err != nil {
		return p.fail(err)
	}
	args, err := p.gather(ctx, file, pairs)
	if err != nil {
		return p.fail(err)
	}
	env, task := newLocalEnv(), p.newExportTask()
	out := engine.Execute(ctx, env, engine.Job{Task: task, Args: args}, false)
	out.Warnings = append(out.Warnings, secretWarnings(pairs, task.Options(), env.Secrets)...)
	texts, mode := out.Returned.Map(module.LookupKey), fs.FileMode(0o644)
	if out.Returned.Get(module.IsPrivateKey) == true {
		mode = 0o600
	}
	if out.Returned, p.shown = value.MapOf(), []string{"files"}; out.Err == nil {
		written, err := p.writeFolder(operands[1], texts, mode)
		if out.Changed = len(written) > 0; err != nil {
			out.Err, out.Message = err, err.Error()
		} else if p.check {
			out.Message = "Nothing was written, because of --check."
		}
		out.Returned.Set("files", value.ListOf(written))
	}
	return p.report(operands[0], out)
}

// writeFolder returns the paths that it wrote, or would write in check mode. Without --force, it writes
// nothing if any file exists with other content.
func (p *program) writeFolder(folder string, texts *value.Map, mode fs.FileMode) (written []string, _ error) {
	var differing, wanted []string
	for _, path := range texts.Keys() {
		full := filepath.Join(folder, path)
		for parent := filepath.Dir(path); parent != "."; parent = filepath.Dir(parent) {
			if info, err := os.Lstat(filepath.Join(folder, parent)); err == nil && !info.IsDir() {
				return nil, fmt.Errorf("nothing was written, because %s is a file or a link where a folder is needed; move it, or export to another folder", filepath.Join(folder, parent))
			}
		}
		info, err := os.Lstat(full)
		if errors.Is(err, fs.ErrNotExist) {
			wanted = append(wanted, path)
			continue
		} else if err != nil {
			return nil, err
		} else if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("nothing was written, because %s exists and is not a regular file; move it, or export to another folder", full)
		}
		if old, err := os.ReadFile(full); err != nil || string(old) != texts.Text(path) {
			wanted, differing = append(wanted, path), append(differing, full)
		}
	}
	if differing != nil && !p.force {
		return nil, fmt.Errorf("nothing was written, because these files exist with other content: %s; --force overwrites them", strings.Join(differing, ", "))
	} else if p.check {
		return wanted, nil
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder) // Within it, no link can lead a write outside.
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, path := range wanted {
		_ = root.Remove(path) // The old file would keep its mode, and may be a hard link to a file outside.
		if err := errors.Join(root.MkdirAll(filepath.Dir(path), 0o755), root.WriteFile(path, []byte(texts.Text(path)), mode)); err != nil {
			return written, fmt.Errorf("writing in %s: %w", folder, err)
		}
		written = append(written, path)
	}
	return written, nil
}
