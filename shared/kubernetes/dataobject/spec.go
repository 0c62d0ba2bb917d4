// Package dataobject manages a Secret or a ConfigMap: an object that holds bytes under keys. The
// modules read the data from their sources, and this package does the rest.
package dataobject

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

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

// anyName means the same as no name. It is for Salt, where a state always has a name.
const anyName = "*"

// Spec describes the desired object. A module fills in the kind, the data and the type, and then
// calls Prepare.
type Spec struct {
	kubeapi.Ref
	Connection kubeapi.Connector
	State      string

	// Data is nil if the task has no source of data. The stored data is then kept.
	Data Data
	// Defaults has the keys that are set only if the object lacks them.
	Defaults Data
	// Versions has the version of some of those defaults. A new one replaces the stored value.
	Versions map[string]string
	// Type is a secret's type. If it is empty, an existing secret keeps its type and a new one gets
	// TypeIfNew, or else Opaque.
	Type, TypeIfNew string
	// Decode makes state list also return the values as text.
	Decode bool
	// Check may refuse the object that is found, or warn about it, before state present plans for it. It may be nil.
	Check func(current *kubeapi.Object) error

	// The next three fields are for a task that manages many objects.

	// IsBrief limits the result to the names of the keys.
	IsBrief bool
	// Snapshot is shared by those objects. It may be nil.
	Snapshot *Snapshot
	// WhyAbsent is the reason that a plan gives for a deletion.
	WhyAbsent string

	labels, annotations                *value.Map
	immutable                          *bool
	appendKeys, force, createNamespace bool
	copyFrom                           *Source
	removeKeys, restart                []string
	labelSelector                      option.Verbatim

	droppedLabel struct{ key, text string }
	selector     labels.Selector
	client       *kubeapi.Client
}

// Prepare validates the spec and reads the kubeconfig.
func (s *Spec) Prepare(ctx context.Context, run *engine.Run) (err error) {
	s.maskForFrontToo(run, s.Data)
	s.maskValues(run, s.Defaults)
	if s.Name == "" && s.State == StateAbsent && run.Args.Has("name") { // An unset variable must not widen a deletion.
		return errors.New("option name is required, and is empty")
	} else if s.Name == anyName && s.State != StatePresent {
		s.Name = ""
	} else if run.Args.Get("name") == "" && s.State == StateList {
		run.Warn("Option name is empty, so the whole namespace is listed.")
	}
	if err := s.refuseBlanks(run.Args); err != nil {
		return err
	}
	if err := s.validate(); err != nil {
		return err
	}
	s.client, err = s.Connection.Connect(ctx, run.Env, run.Args)
	return err
}

// maskValues keeps a secret's values out of all output. A config map's values may be shown.
func (s *Spec) maskValues(run *engine.Run, data Data) {
	if s.Kind == kubeapi.Secret {
		run.Secrets.Add(data.asMap())
	}
}

// maskForFrontToo is maskValues for what the user gave or asked for, which Ansible is to mask too.
func (s *Spec) maskForFrontToo(run *engine.Run, data Data) {
	if s.Kind == kubeapi.Secret {
		run.Secrets.AddForFront(data.asMap())
	}
}

// OwnsAllKeys tells whether the task says what all of the object's keys are. It must be called after the data is set.
func (s *Spec) OwnsAllKeys() bool { return (s.Data != nil || s.copyFrom != nil) && !s.appendKeys }

// Appends tells whether the task keeps the keys that it does not give.
func (s *Spec) Appends() bool { return s.appendKeys }

// SetLabel adds a label to the task's own.
func (s *Spec) SetLabel(key, text string) {
	s.labels = s.labels.Clone()
	s.labels.Set(key, text)
}

// DropLabel removes a label from the object, but only if it has this value.
func (s *Spec) DropLabel(key, text string) { s.droppedLabel.key, s.droppedLabel.text = key, text }

func (s *Spec) validate() error {
	problems := []error{kubeapi.CheckName("namespace", s.Namespace)}
	if s.Name != "" {
		problems = append(problems, kubeapi.CheckName("name", s.Name))
	} else if s.State == StatePresent || s.State == StateAbsent && s.labelSelector.Value == nil {
		problems = append(problems, errors.New("option name is required"))
	}
	problems = append(problems, checkMetadata("labels", s.labels), checkMetadata("annotations", s.annotations), s.parseSelector())
	if s.State == StatePresent {
		problems = append(problems, s.checkSource(), s.checkRemovedKeys())
		if _, err := parseWorkloads(s.Namespace, s.restart); err != nil {
			problems = append(problems, fmt.Errorf("option restart: %w", err))
		}
	}
	return errors.Join(problems...)
}

func (s *Spec) checkRemovedKeys() error {
	for _, key := range s.removeKeys {
		if err := (Data{}).Add(key, ""); err != nil {
			return fmt.Errorf("option remove_keys: %w", err)
		} else if s.Data.asMap().Has(key) || s.Defaults.asMap().Has(key) {
			return fmt.Errorf("key %s is both given and in remove_keys", key)
		}
	}
	return nil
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
