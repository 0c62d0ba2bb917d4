// Package module describes a module to the command line and to the generator of docs and wrappers.
package module

import (
	"embed"

	"tenon/shared/engine"
	"tenon/shared/front/salt"
)

// Version is the version of the program, the collection and the extension.
const Version = "0.2.0"

// Module is everything that is known of a module.
type Module struct {
	Name    string
	Summary string
	// Description is a list of paragraphs.
	Description []string
	// Group is the module's action group, for module_defaults.
	Group string
	// TakesForecasts says that in check mode the module reads the forecasts of the group's earlier tasks, or leaves its own.
	TakesForecasts bool
	// Examples holds examples.yaml, a list of Ansible tasks, and examples.sls, a state file.
	Examples embed.FS
	Returns  []Return
	New      func() engine.Task
	Salt     []salt.Function
	Lookups  []Lookup
	// Inventory describes an inventory plugin as a lookup whose Example is its file. It may be nil.
	Inventory *Lookup
	// Export is the task behind `tenon export`, which returns the text of files by their paths under LookupKey. It may be nil.
	Export func() engine.Task
	// Lint is what `tenon lint` runs. It may be nil.
	Lint *Linter
}

// LookupKey is where a lookup's task returns its value.
const LookupKey = "value"

// IsPrivateKey is where an export's task returns whether its files hold secrets.
const IsPrivateKey = "is_private"

// Lookup is one of Ansible's lookups. Its task must only read.
type Lookup struct {
	Name, Summary, Description string
	// Example is a Jinja expression.
	Example string
	// Terms lists the options that may be given without their names, in order.
	Terms []string
	New   func() engine.Task
}

// Example returns the examples that have a file extension: "yaml" or "sls".
func (m Module) Example(extension string) string {
	text, _ := m.Examples.ReadFile("examples." + extension) // go:embed has checked that both exist.
	return string(text)
}

// ShownKeys names the keys of the result that people are shown.
func (m Module) ShownKeys() (keys []string) {
	for _, key := range m.Returns {
		if key.IsShown {
			keys = append(keys, key.Name)
		}
	}
	return keys
}

// Return describes a key of the result.
type Return struct {
	Name, Type, When, Help string
	// IsShown says that the command line prints the key in its text output.
	IsShown bool
}
