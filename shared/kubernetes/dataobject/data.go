package dataobject

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"tenon/shared/base/lazy"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

// Data is the bytes under each key, not encoded.
type Data map[string]string

var (
	validKey = lazy.Regexp(`^[-._a-zA-Z0-9]+$`)
	// keyStart matches a key up to and including its first invalid character.
	keyStart = lazy.Regexp(`^[-._a-zA-Z0-9]{0,40}.?`)
)

// IsValidKey tells whether Kubernetes accepts text as a key.
func IsValidKey(text string) bool { return len(text) <= 253 && validKey().MatchString(text) }

// Add stores content under a key. It fails if the key is invalid or already there.
func (d Data) Add(key, content string) error {
	if err := placeholder.Check("a key", key); err != nil {
		return err
	}
	if !IsValidKey(key) {
		// Only the start is quoted: after a typo such as `key:value`, the rest may be a secret.
		return fmt.Errorf("the key that starts %q is not valid: use only letters, digits, -, _ and dots", keyStart().FindString(key))
	}
	if _, exists := d[key]; exists {
		return fmt.Errorf("key %s is given twice", key)
	}
	d[key] = content
	return nil
}

// NotText is the error for a value that is not text.
func NotText(v any) error {
	advice := "put it in quotes"
	if _, isScalar := value.ScalarText(v); !isScalar && v != nil {
		advice = "if it is JSON text that Ansible has parsed, add `| string` to keep its bytes; to store it as JSON, add `| to_json`"
	}
	return fmt.Errorf("expected text, got %s; %s", value.Kind(v), advice)
}

// isKnown is false in a check run in which a value is another task's output.
func (d Data) isKnown() bool { return !placeholder.In(d.asMap()) }

func (d Data) sortedKeys() []string { return slices.Sorted(maps.Keys(d)) }

func (d Data) asMap() *value.Map {
	m := value.MapOf()
	for _, key := range d.sortedKeys() {
		m.Set(key, d[key])
	}
	return m
}

// DataOf decodes an object's data and binaryData. The object may be nil.
func DataOf(object *kubeapi.Object) Data {
	data := Data{}
	if object == nil {
		return data
	}
	for key, text := range object.Data {
		if object.Kind == kubeapi.Secret {
			text = decodeBase64(text)
		}
		data[key] = text
	}
	for key, text := range object.BinaryData {
		data[key] = decodeBase64(text)
	}
	return data
}

// setData replaces all of an object's data. In a config map, what is not UTF-8 goes in binaryData.
func setData(object *kubeapi.Object, data Data) {
	object.Data, object.BinaryData = map[string]string{}, map[string]string{}
	for key, content := range data {
		switch {
		case object.Kind == kubeapi.Secret:
			object.Data[key] = encodeBase64(content)
		case utf8.ValidString(content):
			object.Data[key] = content
		default:
			object.BinaryData[key] = encodeBase64(content)
		}
	}
	if len(object.BinaryData) == 0 {
		object.BinaryData = nil
	}
}

func encodeBase64(content string) string { return base64.StdEncoding.EncodeToString([]byte(content)) }

func decodeBase64(text string) string {
	decoded, _ := base64.StdEncoding.DecodeString(text) // The server encoded it, so it is valid.
	return string(decoded)
}
