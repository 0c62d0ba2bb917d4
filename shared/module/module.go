// Package module describes a module to the command line and to the generator of docs and wrappers.
package module

import (
	"tenon/shared/reconcile"
	"tenon/shared/salt"
)

// Version is the version of the program, the collection and the extension.
const Version = "0.1.0"

// Module is everything that is known of a module.
type Module struct {
	Name    string
	Summary string
	// Description is a list of paragraphs.
	Description []string
	// Group is the module's action group, for module_defaults.
	Group string
	// Examples is a list of Ansible tasks, and SaltExamples a state file, in YAML.
	Examples, SaltExamples string
	Returns                []Return
	New                    func() reconcile.Task
	Salt                   []salt.Function
}

// Return describes a key of the result.
type Return struct{ Name, Type, When, Help string }
