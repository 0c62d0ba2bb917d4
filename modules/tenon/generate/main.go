// Generate writes the files that derive from the modules' declarations, or checks that they are current.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"tenon/modules/tenon/list"
	"tenon/shared/front/module"
)

const notice = "Generated from the modules' declarations by `make docs`. Do not edit."

func main() {
	check := pflag.Bool("check", false, "write nothing, and fail if a file is stale")
	pflag.Parse()
	if err := generate(*check); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(check bool) error {
	files := saltWrappers(list.Modules)
	maps.Copy(files, packageFiles())
	files["ansible_collection/meta/runtime.yml"] = ansibleRuntime(list.Modules)
	index := "<!-- " + notice + " -->\n# Modules\n\n| Ansible (`tenon.cloud.`) | Salt | Does |\n|---|---|---|\n"
	for _, m := range list.Modules {
		files["ansible_collection/plugins/modules/"+m.Name+".py"] = ansibleDocs(m)
		files["ansible_collection/plugins/action/"+m.Name+".py"] = actionOf(m)
		files["docs/modules/"+m.Name+".md"] = "<!-- " + notice + " -->\n" + m.Reference(module.SideBySide)
		for _, lookup := range m.Lookups {
			files["ansible_collection/plugins/lookup/"+lookup.Name+".py"] = ansibleLookup(lookup)
		}
		if m.Inventory != nil {
			files["ansible_collection/plugins/inventory/"+m.Inventory.Name+".py"] = ansibleInventory(*m.Inventory)
		}
		index += fmt.Sprintf("| [`%s`](%[1]s.md) | %s | %s |\n", m.Name, m.SaltNames(), m.Summary)
	}
	files["docs/modules/README.md"] = index

	var problems []error
	for _, path := range slices.Sorted(maps.Keys(files)) {
		switch current, _ := os.ReadFile(path); {
		case string(current) == files[path]:
		case check:
			problems = append(problems, fmt.Errorf("%s is stale; run make docs", path))
		default:
			problems = append(problems, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(files[path]), 0o644))
		}
	}
	return errors.Join(append(problems, orphans(files)...)...)
}

// orphans finds generated files whose module is gone.
func orphans(files map[string]string) (problems []error) {
	folders := map[string]bool{}
	for path := range files {
		folders[filepath.Dir(path)] = true
	}
	for folder := range folders {
		paths, err := filepath.Glob(folder + "/*")
		problems = append(problems, err)
		for _, path := range paths {
			if content, _ := os.ReadFile(path); files[path] == "" && bytes.Contains(content, []byte(notice)) {
				problems = append(problems, fmt.Errorf("%s belongs to no module; delete it", path))
			}
		}
	}
	return problems
}
