package supply

import (
	"fmt"
	"io/fs"

	"tenon/shared/base/files"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// FromController is the Origin of a task whose paths are those of Ansible's controller.
const FromController Origin = "controller"

// Origin is the value of the option files_from.
type Origin string

// Option declares files_from, which every module takes from Ansible.
func (o *Origin) Option() option.Option {
	return option.Option{
		Name: "files_from", Into: (*string)(o), Default: "target", Choices: []string{"target", string(FromController)},
		AlsoFor: option.EveryState,
		Help: "Where the task's paths are read, in Ansible. The controller's are found as `copy` finds them, and a vault " +
			"among them is decrypted in memory.",
	}
}

// Controller is the disk of Ansible's controller, as far as the action plugin has sent it.
type Controller struct{ *Store }

// NewController takes the plugin's paths, files and folders.
func NewController(sent *value.Map) Controller {
	return Controller{NewStore(sent, fmt.Errorf("%w on the controller", fs.ErrNotExist))}
}

// Find returns the absolute path that Ansible makes of a name.
func (c Controller) Find(name string) (files.Location, error) {
	path, err := found[string](c.Store, "paths", name)
	return files.Location(path), err
}
