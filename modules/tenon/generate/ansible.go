package main

import (
	"fmt"
	"regexp"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/front/module"
	"tenon/shared/front/supply"
)

const ansibleModule = `# %s
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
%s"""

EXAMPLES = r"""
%s"""

RETURN = r"""
%s"""
`

// Each module gets an action file of its own name, because the strategy loads such a file only once. With
// routing, each worker would compile the action again. With a redirect, the module would lose its module_defaults.
const ansibleAction = "# " + notice + `
from ..plugin_utils.action import TenonAction


class ActionModule(TenonAction):
    FORECASTS = %q
`

// actionOf returns the module's action plugin. It names the module's group if the module takes that group's forecasts.
func actionOf(m module.Module) string {
	if !m.TakesForecasts {
		return fmt.Sprintf(ansibleAction, "")
	}
	return fmt.Sprintf(ansibleAction, m.Group)
}

func ansibleDocs(m module.Module) string {
	description := make([]string, len(m.Description))
	for i, paragraph := range m.Description {
		description[i] = markup(paragraph)
	}
	support := func(what string) *value.Map { return value.MapOf("description", what, "support", "full") }
	documentation := value.MapOf(
		"module", m.Name,
		"short_description", m.Summary,
		"description", description,
		"author", "The Tenon authors",
		"attributes", value.MapOf(
			"check_mode", support("Says what would change, and changes nothing."),
			"diff_mode", support("Shows what differs, with secrets masked."),
		),
		"options", ansibleOptions(append(m.New().Options(), new(supply.Origin).Option())),
	)
	returns := value.MapOf()
	for _, key := range m.Returns {
		returns.Set(key.Name, value.MapOf("description", markup(key.Help), "returned", key.When, "type", key.Type))
	}
	return fmt.Sprintf(ansibleModule, notice, value.YAML(documentation), m.Example("yaml"), value.YAML(returns))
}

const lookupPlugin = `# %s
# ruff: noqa: E501
from ..plugin_utils.lookup import TenonLookup

DOCUMENTATION = r"""
%s"""

EXAMPLES = r"""
%s"""

RETURN = r"""
%s"""


class LookupModule(TenonLookup):
    NAME = %q
`

func ansibleLookup(lookup module.Lookup) string {
	terms := "The options `" + strings.Join(lookup.Terms, "` and `") + "` may be given in that order, without their names."
	documentation := value.MapOf(
		"name", lookup.Name,
		"short_description", lookup.Summary,
		"description", []string{markup(lookup.Description), markup(terms)},
		"author", "The Tenon authors",
		"options", ansibleOptions(lookup.New().Options()),
	)
	example := value.MapOf("name", lookup.Summary, "ansible.builtin.debug", value.MapOf("msg", "{{ "+lookup.Example+" }}"))
	returns := value.MapOf("_raw", value.MapOf("description", "A list with the one value.", "type", "list", "elements", "raw"))
	return fmt.Sprintf(lookupPlugin, notice, value.YAML(documentation), value.YAML([]any{example}), value.YAML(returns), lookup.Name)
}

const inventoryPlugin = `# %s
# ruff: noqa: E501
from ..plugin_utils.inventory import TenonInventory

DOCUMENTATION = r"""
%s"""

EXAMPLES = r"""
%s"""


class InventoryModule(TenonInventory):
    NAME = "tenon.cloud.%s"
`

func ansibleInventory(inventory module.Lookup) string {
	options := value.MapOf("plugin", value.MapOf("description", "The name of this plugin.", "required", true))
	options.Update(ansibleOptions(inventory.New().Options()))
	documentation := value.MapOf(
		"name", inventory.Name,
		"short_description", inventory.Summary,
		"description", markup(inventory.Description),
		"author", "The Tenon authors",
		"extends_documentation_fragment", []string{"constructed", "inventory_cache"},
		"options", options,
	)
	return fmt.Sprintf(inventoryPlugin, notice, value.YAML(documentation), inventory.Example, inventory.Name)
}

func ansibleOptions(options option.Set) *value.Map {
	all := value.MapOf()
	for _, o := range options {
		kind, elements, fields := o.Type()
		entry := value.MapOf("description", markup(o.Help), "type", kind)
		entry.SetIf(elements != "", "elements", elements)
		entry.SetIf(o.Required, "required", true)
		entry.SetIf(o.Default != nil, "default", o.Default)
		entry.SetIf(o.Choices != nil, "choices", o.Choices)
		entry.SetIf(o.Aliases != nil, "aliases", o.Aliases)
		entry.SetIf(fields != nil, "suboptions", ansibleOptions(fields))
		all.Set(o.Name, entry)
	}
	return all
}

var code = regexp.MustCompile("`([^`]*)`")

func markup(markdown string) string { return code.ReplaceAllString(markdown, "C($1)") }

func ansibleRuntime(modules []module.Module) string {
	groups := value.MapOf()
	for _, m := range modules {
		groups.Set(m.Group, append(groups.List(m.Group), m.Name))
	}
	return "# " + notice + "\n" + value.YAML(value.MapOf(
		"requires_ansible", ">=2.16.0",
		"action_groups", groups,
	))
}
