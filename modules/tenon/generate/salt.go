package main

import (
	"fmt"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/front/module"
	"tenon/shared/front/salt"
)

const saltHeader = `# %s
# ruff: noqa: E501
# fmt: off
"""Tenon's %s functions."""

from typing import Any

from saltext.tenon.utils import bridge
`

const saltHooks = `

def mod_init(low: Any) -> bool:
    """Note a state's slots before Salt fills them. False has Salt call this for every state."""
    bridge.note_slots(globals(), low)
    return False


def mod_watch(name: Any = None, sfun: str = "", **kwargs: Any) -> Any:
    """Run the state again, for watch and listen."""
    return globals()[sfun](name, **kwargs)
`

const saltFunction = `

def %s(%s**kwargs: Any) -> Any:
    r"""
    %s
%s%s    """
    return bridge.call(globals(), %q, {%s**kwargs}, settings=%s, group=%q)
`

func saltWrappers(modules []module.Module) map[string]string {
	files := map[string]string{}
	for _, m := range modules {
		for _, function := range m.Salt {
			folder := "states"
			if function.Result != nil {
				folder = "modules"
			}
			file, _, _ := strings.Cut(function.Name, ".")
			path := "salt/src/saltext/tenon/" + folder + "/" + file + ".py"
			if files[path] == "" {
				files[path] = fmt.Sprintf(saltHeader, notice, file)
				if function.Result == nil {
					files[path] += saltHooks
				}
			}
			files[path] += saltWrapper(function, m.Group)
		}
	}
	return files
}

func saltWrapper(function salt.Function, group string) string {
	var signature, arguments, docs strings.Builder
	for _, name := range function.Positional {
		fmt.Fprintf(&signature, "%s: Any = None, ", name)
		fmt.Fprintf(&arguments, "%q: %[1]s, ", name)
	}
	for _, o := range function.Options() {
		fmt.Fprintf(&docs, "\n    %s\n        %s\n", o.Name, strings.ReplaceAll(module.Explain(o), "`", "``"))
	}
	example := ""
	if function.Result != nil {
		example = "\n    CLI Example:\n\n    .. code-block:: bash\n\n        salt-call " + function.Name + "\n"
	}
	var settings []string
	if function.Settings != nil {
		settings = function.Settings.Keys
	}
	_, name, _ := strings.Cut(function.Name, ".")
	return fmt.Sprintf(saltFunction, name, &signature, function.Summary, &docs, example,
		function.Name, &arguments, value.JSON(settings), group)
}
