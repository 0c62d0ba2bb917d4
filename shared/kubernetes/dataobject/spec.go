package dataobject

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

// Spec is the object that is wanted. A module fills in the kind, the data and the type.
type Spec struct {
	kubeapi.Ref
	Connection kubeapi.Connection
	State      string

	// Data is nil when the task names no source, and the stored data is kept.
	Data Data
	// Initial is keys that are set only where they are missing.
	Initial Data
	// Type is a secret's. TypeIfNew applies when Type is empty and there is no secret yet.
	Type, TypeIfNew string
	// Decode adds the values as text to what state list returns.
	Decode bool

	labels, annotations *value.Map
	immutable           *bool
	appendKeys, force   bool

	client *kubeapi.Client
}

// Options declares what both kinds share, around the module's own options.
func (s *Spec) Options(own option.Set) option.Set {
	const merged = " Those not named here are left alone; a null value removes one."
	return slices.Concat(option.Set{
		{Name: "name", Into: &s.Name, Help: "The object's name. With `state: list` it may be omitted, to list the namespace."},
		{Name: "namespace", Into: &s.Namespace, Default: "default", Help: "The object's namespace, whatever the context's is."},
		{
			Name: "state", Into: &s.State, Default: "present", Choices: []string{"present", "absent", "list"},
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

func (s *Spec) validate() error {
	problems := []error{kubeapi.CheckName("namespace", s.Namespace)}
	if s.Name != "" {
		problems = append(problems, kubeapi.CheckName("name", s.Name))
	} else if s.State != "list" {
		problems = append(problems, errors.New("option name is required"))
	}
	for field, given := range map[string]*value.Map{"labels": s.labels, "annotations": s.annotations} {
		for key, v := range given.All() {
			number, _ := v.(value.Number)
			if _, isScalar := value.ScalarText(v); !isScalar && v != nil || strings.Contains(string(number), ".") {
				problems = append(problems, fmt.Errorf("option %s: key %s: expected text, got %s; put it in quotes", field, key, value.Kind(v)))
			}
		}
	}
	return errors.Join(problems...)
}

var validKey = regexp.MustCompile(`^[-._a-zA-Z0-9]+$`)

// IsKey tells whether Kubernetes takes text as a key.
func IsKey(text string) bool { return len(text) <= 253 && validKey.MatchString(text) }

// Add puts content under a key that no other source of the task has used.
func (s *Spec) Add(key, content string) error {
	if !IsKey(key) {
		// What follows a slip such as `key:value` or `key=value` may be a secret.
		return fmt.Errorf("the key that starts %q is not valid: use only letters, digits, -, _ and dots", keyStart.FindString(key))
	}
	if _, taken := s.Data[key]; taken {
		return fmt.Errorf("key %s is given twice", key)
	}
	s.Data[key] = content
	return nil
}

var keyStart = regexp.MustCompile(`^[-._a-zA-Z0-9]{0,40}.?`)

// The control plane fills in these keys of a service account's token.
const tokenType = "kubernetes.io/service-account-token"

var tokenKeys = []string{"token", "ca.crt", "namespace", "service-ca.crt"}

// applyTo returns what the current object, which may be nil, should become.
func (s *Spec) applyTo(current *value.Map) *value.Map {
	wanted := withMetadata(cmp.Or(current, blank(s.Ref)), func(metadata *value.Map) {
		metadata.Set("labels", merge(metadata.Map("labels"), s.labels))
		metadata.Set("annotations", merge(metadata.Map("annotations"), s.annotations))
	})
	if s.Kind == Secret {
		wanted.Set("type", cmp.Or(s.Type, current.Text("type"), s.TypeIfNew, "Opaque"))
	}
	if s.immutable != nil && *s.immutable != isImmutable(current) {
		wanted.Set("immutable", *s.immutable)
	}
	data := Data{}
	maps.Copy(data, s.Initial)
	for key, content := range DataOf(current) {
		_, generated := s.Initial[key]
		if s.Data == nil || s.appendKeys || generated || wanted.Text("type") == tokenType && slices.Contains(tokenKeys, key) {
			data[key] = content
		}
	}
	maps.Copy(data, s.Data)
	setData(wanted, data)
	return wanted
}

func merge(stored, given *value.Map) *value.Map {
	merged := stored.Clone()
	for key, v := range given.All() {
		switch v := v.(type) {
		case nil: // Removed below.
		case bool:
			merged.Set(key, fmt.Sprint(v)) // Selectors spell it in lower case.
		default:
			text, _ := value.ScalarText(v)
			merged.Set(key, text)
		}
	}
	merged.DeleteFunc(func(key string) bool { return given.Has(key) && given.Get(key) == nil })
	return merged
}
