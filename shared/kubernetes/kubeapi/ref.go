package kubeapi

import (
	"fmt"
	"strings"

	"tenon/shared/base/lazy"
)

// Kind is the kind of an object.
type Kind string

// The kinds that Tenon manages.
const (
	Secret         Kind = "Secret"
	ConfigMap      Kind = "ConfigMap"
	ServiceAccount Kind = "ServiceAccount"
	Namespace      Kind = "Namespace"
	Deployment     Kind = "Deployment"
	StatefulSet    Kind = "StatefulSet"
	DaemonSet      Kind = "DaemonSet"
)

// resource is the kind's name in a URL: "secrets".
func (k Kind) resource() string { return strings.ToLower(string(k)) + "s" }

// Ref names an object. That of a Namespace has only a kind and a name.
type Ref struct {
	Kind            Kind
	Namespace, Name string
}

func (r Ref) String() string { return string(r.Kind) + " " + r.FullName() }

// FullName is the namespace and the name: "shop/database".
func (r Ref) FullName() string { return strings.TrimPrefix(r.Namespace+"/"+r.Name, "/") }

func (r Ref) collectionPath() string {
	switch r.Kind {
	case Namespace:
		return "/api/v1/namespaces"
	case Deployment, StatefulSet, DaemonSet:
		return "/apis/apps/v1/namespaces/" + r.Namespace + "/" + r.Kind.resource()
	default:
		return "/api/v1/namespaces/" + r.Namespace + "/" + r.Kind.resource()
	}
}

func (r Ref) path() string { return r.collectionPath() + "/" + r.Name }

var validName = lazy.Regexp(`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`)

// CheckName returns an error if the value of an option is not a valid object name. A valid name is
// safe to put in a URL without escaping.
func CheckName(option, name string) error {
	if len(name) > 253 || !validName().MatchString(name) {
		return fmt.Errorf("option %s: %q is not a valid Kubernetes name; use lower-case letters, digits, - and .", option, name) //nolint:staticcheck // The dot is one of the characters.
	}
	return nil
}
