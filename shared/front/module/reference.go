package module

import (
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/front/salt"
	"tenon/shared/front/supply"
)

// Layout arranges the examples of Ansible and Salt.
type Layout string

// The layouts. SideBySide needs HTML, so a terminal gets Stacked.
const (
	Stacked    Layout = "Ansible:\n\n%s\nSalt:\n\n%s"
	SideBySide Layout = "<table>\n<tr><th>Ansible</th><th>Salt</th></tr>\n<tr valign=\"top\"><td>\n\n%s\n</td><td>\n\n%s\n</td></tr>\n</table>\n"
)

// SaltNames lists the module's states and execution functions.
func (m Module) SaltNames() string {
	var names []string
	for _, function := range m.Salt {
		names = append(names, function.Name)
	}
	return codeList(names)
}

// Reference is the module's page in Markdown.
func (m Module) Reference(layout Layout) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n%s.\n\n%s\n\n", m.Name, m.Summary, strings.Join(m.Description, "\n\n"))
	fmt.Fprintf(&page, "| Ansible | Salt |\n|---|---|\n| `tenon.cloud.%s` | %s |\n\n", m.Name, m.SaltNames())
	fenced := func(extension string) string { return "```yaml\n" + m.Example(extension) + "```\n" }
	fmt.Fprintf(&page, "## Examples\n\n"+string(layout)+"\n", fenced("yaml"), fenced("sls"))
	options := m.New().Options()
	fmt.Fprintf(&page, "## Options\n\n%s%s\n", table(append(options, new(supply.Origin).Option())), ignored(options))
	page.WriteString("## Results\n\n| Key | Type | Returned | Meaning |\n|---|---|---|---|\n")
	for _, key := range m.Returns {
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", key.Name, key.Type, key.When, key.Help)
	}
	for _, lookup := range m.Lookups {
		fmt.Fprintf(&page, "\n## Lookup `tenon.cloud.%s`\n\n%s: `%s`. %s\n", lookup.Name, lookup.Summary, lookup.Example, lookup.Description)
		page.WriteString(differences(options, lookup.New().Options()))
	}
	if inventory := m.Inventory; inventory != nil {
		fmt.Fprintf(&page, "\n## Inventory `tenon.cloud.%s`\n\n%s\n", inventory.Name, inventory.Description)
		page.WriteString(differences(options, inventory.New().Options()))
	}
	page.WriteString("\n## Salt functions\n\nEach takes the options above, less `state` and `files_from`, unless it says otherwise.\n" +
		"Every state also takes [`renderer` and `template_context`](../files.md#salt).\n")
	for _, function := range m.Salt {
		kind := "State"
		if function.Result != nil {
			kind = "Execution function"
		}
		fmt.Fprintf(&page, "\n### `%s(%s)`\n\n%s. %s\n", function.Name, strings.Join(function.Positional, ", "), kind, function.Summary)
		page.WriteString(differences(options.Without("state"), function.Options().Without(salt.OfEveryState...)))
	}
	return page.String()
}

// ignored names the options that have no effect in each state.
func ignored(options option.Set) (text string) {
	for _, o := range options {
		for _, state := range o.Choices {
			var names []string
			for _, other := range options {
				if o.Name == "state" && !other.HasEffect(state) {
					names = append(names, other.Name)
				}
			}
			if names != nil {
				text += fmt.Sprintf("\nWith `state: %s`, these [have no effect](../upgrading.md#an-option-without-effect-is-not-ignored-in-silence): %s.\n", state, codeList(names))
			}
		}
	}
	return text
}

// differences says how the options of a Salt function, a lookup or an inventory differ from the module's.
func differences(module, function option.Set) string {
	var lacking []string
	for _, o := range module {
		if !slices.ContainsFunc(function, func(other option.Option) bool {
			return other.Name == o.Name || slices.Contains(other.Aliases, o.Name)
		}) {
			lacking = append(lacking, o.Name)
		}
	}
	own := slices.DeleteFunc(function, func(o option.Option) bool {
		return slices.ContainsFunc(module, func(other option.Option) bool { return other.Name == o.Name && other.Help == o.Help })
	})
	text := ""
	if len(lacking) > 0 {
		text += "\nDoes not take " + codeList(lacking) + ".\n"
	}
	if len(own) > 0 {
		text += "\n" + table(own)
	}
	return text
}

func table(options option.Set) string {
	return "| Option | Type | Meaning |\n|---|---|---|\n" + rows("", options)
}

func rows(prefix string, options option.Set) string {
	var text strings.Builder
	for _, o := range options {
		kind, elements, fields := o.Type()
		if elements != "" {
			kind += " of " + elements
		}
		fmt.Fprintf(&text, "| `%s%s` | %s | %s |\n%s", prefix, o.Name, kind, Explain(o), rows(prefix+o.Name+".", fields))
	}
	return text.String()
}

// Explain is an option's help, with what its declaration adds.
func Explain(o option.Option) string {
	text := o.Help
	if o.Required {
		text += " Required."
	}
	if o.Choices != nil {
		text += " One of " + codeList(o.Choices) + "."
	}
	if o.Default != nil {
		text += " Default: `" + strings.ReplaceAll(string(value.JSON(o.Default)), `"`, "") + "`."
	}
	if o.Aliases != nil {
		text += " Also called " + codeList(o.Aliases) + "."
	}
	return text
}

func codeList(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }
