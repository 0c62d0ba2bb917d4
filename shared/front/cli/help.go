package cli

import (
	"fmt"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/front/module"
)

const usage = `Usage:
  tenon MODULE [key=value...] [FILE|-] [flags]
  tenon MODULE --help    show a module's options
  tenon list             name the modules
  tenon doc MODULE       show a module's whole reference, in Markdown
  tenon lint TEMPLATE... [-e ENVIRONMENT]
                         find the mistakes in templates, without a cloud
  tenon export NAME DIR [key=value...]
                         write a live stack as files, with a task and a state for it
  tenon completion bash|zsh|fish
  tenon --version

Options are key=value pairs, or one JSON or YAML mapping in FILE or on standard input. Pairs win over
the file. Give secrets only in a file or on standard input. Without --format, the result is one JSON
object on standard output; progress and the diff go to standard error. The exit status is 1 when the
result is a failure.

Flags:
`

const helpWidth = 100

func moduleHelp(m module.Module) string {
	text := fmt.Sprintf("Usage: tenon %s [key=value...] [FILE|-] [flags]\n\n%s.\n", m.Name, m.Summary)
	for _, paragraph := range m.Description {
		text += "\n" + wrapped("", paragraph)
	}
	return text + "\nOptions:\n" + optionsHelp("", m.New().Options()) + "\nFlags:\n"
}

func optionsHelp(prefix string, options option.Set) (text string) {
	for _, o := range options {
		kind, elements, fields := o.Type()
		if elements != "" {
			kind += " of " + elements
		}
		text += fmt.Sprintf("  %s%s (%s)\n%s%s", prefix, o.Name, kind, wrapped("      ", module.Explain(o)), optionsHelp(prefix+o.Name+".", fields))
	}
	return text
}

func wrapped(indent, markdown string) (text string) {
	line := indent
	for word := range strings.FieldsSeq(strings.ReplaceAll(markdown, "`", "")) {
		if len(line)+len(word) > helpWidth && line != indent {
			text, line = text+strings.TrimRight(line, " ")+"\n", indent
		}
		line += word + " "
	}
	return text + strings.TrimRight(line, " ") + "\n"
}
