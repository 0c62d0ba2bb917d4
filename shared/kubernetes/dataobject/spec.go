// Package dataobject manages a Secret or a ConfigMap: an object that holds bytes under keys. The
// modules read the data from their sources, and this package does the rest.
package dataobject

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// The values of the option state.
const (
	StatePresent = "present"
	StateAbsent  = "absent"
	StateList    = "list"
)

// Spec describes the desired object. A module fills in the kind, the data and the type, and then
// calls Prepare.
type Spec struct {
	kubeapi.Ref
	Connection kubeapi.Connector
	State      string

	// Data is nil if the task has no source of data. The stored data is then kept.
	Data Data
	// Defaults is keys that are set only if the object lacks them, and are never changed.
	Defaults Data
	// Type is a secret's type. If it is empty, an existing secret keeps its type and a new one gets
	// TypeIfNew, or else Opaque.
	Type, TypeIfNew string
	// Decode makes state list also return the values as text.
	Decode bool

	labels, annotations *value.Map
	immutable           *bool
	appendKeys, force   bool

	client *kubeapi.Client
}

// Options returns the options that both kinds share, with the module's own among them.
func (s *Spec) Options(own option.Set) option.Set {
	const merged = " Those not named here are left alone; a null value removes one."
	return slices.Concat(option.Set{
		{Name: "name", Into: &s.Name, Help: "The object's name. With `state: list` it may be omitted, to list the namespace."},
		{Name: "namespace", Into: &s.Namespace, Default: "default", Help: "The object's namespace, whatever the context's is."},
		{
			Name: "state", Into: &s.State, Default: StatePresent, Choices: []string{StatePresent, StateAbsent, StateList},
			Help: "Whether the object should exist, or `list` to read it.",
		},
	}, own, option.Set{
		{Name: "append", Into: &s.appendKeys, Default: false, Help: "Keep the keys that the task does not give."},
		{Name: "labels", Into: &s.labels, Help: "Labels to set." + merged},
		{Name: "annotations", Into: &s.annotations, Help: "Annotations to set." + merged},
		{Name: "immutable", Into: &s.immutable, Help: "Whether the data is locked. Omitted, it stays as it is."},
		{
			Name: "force", Into: &s.force, Default: false,
			Help: "Allow a change that takes deleting the object and creating it again: of its type, or of an immutable one.",
		},
	}, s.Connection.Options())
}

// Prepare validates the spec and reads the kubeconfig.
func (s *Spec) Prepare(ctx context.Context, run *engine.Run) (err error) {
	s.maskValues(run, s.Data)
	s.maskValues(run, s.Defaults)
	if err := s.validate(); err != nil {
		return err
	}
	s.client, err = s.Connection.Connect(ctx, run.Env)
	return err
}

// maskValues keeps a secret's values out of all output. A config map's values may be shown.
func (s *Spec) maskValues(run *engine.Run, data Data) {
	if s.Kind == kubeapi.Secret {
		run.Secrets.Add(data.asMap())
	}
}

func (s *Spec) validate() error {
	problems := []error{kubeapi.CheckName("namespace", s.Namespace)}
	if s.Name != "" {
		problems = append(problems, kubeapi.CheckName("name", s.Name))
	} else if s.State != StateList {
		problems = append(problems, errors.New("option name is required"))
	}
	problems = append(problems, checkMetadata("labels", s.labels), checkMetadata("annotations", s.annotations))
	return errors.Join(problems...)
}

// checkMetadata refuses labels or annotations that cannot be turned into text. That includes a
// number with a decimal point, because YAML has already turned 1.10 into 1.1.
func checkMetadata(optionName string, given *value.Map) error {
	var problems []error
	for key, v := range given.All() {
		_, isScalar := value.ScalarText(v)
		number, _ := v.(value.Number)
		if !isScalar && v != nil || strings.Contains(string(number), ".") {
			problems = append(problems, fmt.Errorf("option %s: key %s: expected text, got %s; put it in quotes", optionName, key, value.Kind(v)))
		}
	}
	return errors.Join(problems...)
}
