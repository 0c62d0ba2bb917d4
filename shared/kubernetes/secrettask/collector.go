package secrettask

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"tenon/shared/base/files"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/dataobject"
)

// maxData limits the memory that a task uses. It is more than Kubernetes accepts in a request, so
// data that is only a little too large gets the server's own error.
const maxData = 4 << 20

var errTooMuchData = fmt.Errorf("the keys and values pass the limit of %d MiB; Kubernetes stores 1 MiB in a secret", maxData>>20)

// typeOfOnlyKey is the type of a new secret that has no key but this one.
var typeOfOnlyKey = map[string]string{dockerConfigKey: dockerConfigType, ".dockercfg": "kubernetes.io/dockercfg"}

// collector reads a task's sources, and builds the secret's data from them.
type collector struct {
	run *engine.Run

	// data, defaults, versions and typeIfNew become the fields of the same names in a dataobject.Spec.
	data, defaults dataobject.Data
	versions       map[string]string
	typeIfNew      string
	// size counts the bytes of the keys and values so far.
	size int
}

// collect reads every source that the task gives. It goes on after an error, so that Salt learns at
// once of all the files that it must fetch.
func (c *collector) collect(ctx context.Context, s *sources) error {
	var problems []error
	read := func(optionName string, isGiven bool, add func() error) {
		if !isGiven {
			return
		}
		if c.data == nil {
			c.data, c.defaults, c.versions = dataobject.Data{}, dataobject.Data{}, map[string]string{}
		}
		if err := add(); err != nil {
			problems = append(problems, fmt.Errorf("option %s: %w", optionName, err))
		}
	}
	read("data", s.data != nil, func() error { return addEach(s.data.All(), c.addText) })
	read("data_base64", s.dataBase64 != nil, func() error { return addEach(s.dataBase64.All(), c.addBase64) })
	read("files", s.files != nil, func() error { return c.addFiles(ctx, s.files) })
	read("contents", s.contents != nil, func() error { return c.addContents(s.contents) })
	read("from_dir", s.fromDir != nil, func() error { return c.addFolder(ctx, *s.fromDir) })
	read("from_env_file", s.fromEnvFile != nil, func() error { return c.addEnvFile(ctx, *s.fromEnvFile) })
	read("docker_registry", s.registries != nil, func() error { return c.addRegistries(s.registries) })
	read("tls", s.keyPair != nil, func() error { return c.addKeyPair(ctx, s.keyPair) })
	read("generate", s.generate != nil, func() error { return addEach(maps.All(s.generate), c.addGenerated) })
	if len(problems) > 0 {
		return errors.Join(problems...)
	}
	if c.data != nil && len(c.data)+len(c.defaults) == 0 && s.data == nil {
		// This is usually a mistake: an earlier step failed, and left an empty file or list.
		return errors.New("the sources hold no key; to empty the secret, give data: {}")
	}
	if keys := slices.Collect(maps.Keys(c.data)); len(keys) == 1 {
		c.typeIfNew = cmp.Or(c.typeIfNew, typeOfOnlyKey[keys[0]])
	}
	return nil
}

// addEach calls add for every entry, and joins the errors. It stops early only at a size limit.
func addEach[K, V any](entries iter.Seq2[K, V], add func(K, V) error) error {
	var problems []error
	for key, entry := range entries {
		err := add(key, entry)
		problems = append(problems, err)
		if errors.Is(err, errTooMuchData) || files.IsPastLimit(err) {
			break
		}
	}
	return errors.Join(problems...)
}

// add stores content under a key, and masks it in all output.
func (c *collector) add(key, content string) error {
	c.size += len(key) + len(content)
	if c.size > maxData {
		return errTooMuchData
	}
	c.run.Secrets.Add(content)
	return c.data.Add(key, content)
}

// addDefault is like add, for a key that is set only if the secret lacks it.
func (c *collector) addDefault(key, content string) error {
	if err := c.add(key, content); err != nil { // This checks that no other source has the key.
		return err
	}
	delete(c.data, key)
	c.defaults[key] = content
	return nil
}

func (c *collector) addText(key string, v any) error {
	if !dataobject.IsValidKey(key) {
		return c.add(key, "") // This fails without quoting the whole key, which may hold a secret.
	}
	text, err := c.asText("key "+key, v)
	if err != nil {
		return err
	}
	return c.add(key, text)
}

// asText accepts text and, with a warning, an integer. It refuses other values, because YAML has
// lost their spelling: 1.10 is already 1.1.
func (c *collector) asText(what string, v any) (string, error) {
	if number, ok := v.(value.Number); ok && number.IsInteger() {
		c.run.Warn("The value of %s is a number, whose spelling YAML may have changed; put it in quotes.", what)
		return string(number), nil
	}
	text, isText := v.(string)
	if !isText {
		return "", fmt.Errorf("%s: %w", what, dataobject.NotText(v))
	}
	return text, nil
}

func (c *collector) addBase64(key string, v any) error {
	text, isText := v.(string)
	decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if (!isText || err != nil) && dataobject.IsValidKey(key) {
		return fmt.Errorf("key %s is not text in base64; plain text goes under data", key)
	}
	return c.add(key, string(decoded))
}

func (c *collector) addContents(contents []content) error {
	return addEach(slices.All(contents), func(_ int, entry content) error { return c.addText(path.Base(entry.path), entry.data.Value) })
}
