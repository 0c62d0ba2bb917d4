package ocsecret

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
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/dataobject"
)

// sources is the options that give a secret its data. They may be combined.
type sources struct {
	data, dataBase64     *value.Map
	files                []file
	contents             []content
	fromDir, fromEnvFile *string
	registry             *registry
	keyPair              *keyPair
	generate             map[string]recipe
}

type file struct{ name, path string }

func (f *file) Options() option.Set {
	return option.Set{
		{Name: "name", Into: &f.name, Help: "The key. By default the file's own name."},
		{Name: "path", Into: &f.path, Required: true, Help: "The file."},
	}
}

// Expand reads a bare path.
func (*file) Expand(path string) (*value.Map, error) { return value.MapOf("path", path), nil }

type content struct {
	path string
	data option.Verbatim
}

func (c *content) Options() option.Set {
	return option.Set{
		{Name: "path", Into: &c.path, Required: true, Help: "A path whose last part is the key. No file is written."},
		{Name: "data", Into: &c.data, Secret: true, Help: "The text."},
	}
}

func (s *sources) options() option.Set {
	return option.Set{
		{Name: "data", Into: &s.data, Secret: true, Help: "Keys and their text, stored as given."},
		{Name: "data_base64", Into: &s.dataBase64, Secret: true, Help: "Keys and their bytes in base64."},
		{Name: "files", Into: &s.files, Help: "Files to store, each under one key."},
		{Name: "contents", Into: &s.contents, Help: "Texts to store, each under one key."},
		{Name: "from_dir", Into: &s.fromDir, Help: "A folder whose plain files are stored under their names."},
		{Name: "from_env_file", Into: &s.fromEnvFile, Help: "A file of `KEY=VALUE` lines, read as kubectl reads it."},
		{Name: "docker_registry", Into: &s.registry, Help: "Credentials for pulling images, stored as `.dockerconfigjson`."},
		{Name: "tls", Into: &s.keyPair, Help: "A certificate and its key, stored as `tls.crt` and `tls.key`. They must match."},
		{Name: "generate", Into: &s.generate, Help: "Keys that get a random value if they are missing, and are then left alone."},
	}
}

// paths lists the single files that the sources name.
func (s *sources) paths() (paths []string) {
	for _, f := range s.files {
		paths = append(paths, f.path)
	}
	if s.fromEnvFile != nil {
		paths = append(paths, *s.fromEnvFile)
	}
	if s.keyPair != nil {
		paths = append(paths, s.keyPair.certFile, s.keyPair.keyFile)
	}
	return paths
}

// maxData is past all that Kubernetes takes in a request, so that a near miss gets its own words.
const maxData = 4 << 20

var errTooMuchData = fmt.Errorf("the keys and values pass the limit of %d MiB; Kubernetes stores 1 MiB in a secret", maxData>>20)

// gatherer reads sources into a spec.
type gatherer struct {
	ctx  context.Context
	run  *engine.Run
	spec *dataobject.Spec
	// size counts the bytes of the keys and values so far.
	size *int
}

// gather tries every source, so that Salt learns at once of all the files that it must fetch.
func (s *sources) gather(ctx context.Context, run *engine.Run, spec *dataobject.Spec) error {
	g := gatherer{ctx, run, spec, new(int)}
	var problems []error
	from := func(name string, given bool, read func() error) {
		if !given {
			return
		}
		if spec.Data == nil {
			spec.Data = dataobject.Data{}
		}
		if err := read(); err != nil {
			problems = append(problems, fmt.Errorf("option %s: %w", name, err))
		}
	}
	from("data", s.data != nil, func() error { return each(s.data.All(), g.text) })
	from("data_base64", s.dataBase64 != nil, func() error { return each(s.dataBase64.All(), g.encoded) })
	from("files", s.files != nil, func() error { return each(slices.All(s.files), g.file) })
	from("contents", s.contents != nil, func() error {
		return each(slices.All(s.contents), func(_ int, c content) error { return g.text(path.Base(c.path), c.data.Value) })
	})
	from("from_dir", s.fromDir != nil, func() error { return g.folder(*s.fromDir) })
	from("from_env_file", s.fromEnvFile != nil, func() error { return g.envFile(*s.fromEnvFile) })
	from("docker_registry", s.registry != nil, func() error { return g.registry(s.registry) })
	from("tls", s.keyPair != nil, func() error { return g.keyPair(s.keyPair) })
	from("generate", s.generate != nil, func() error { return each(maps.All(s.generate), g.generated) })
	if len(spec.Data) == 1 {
		spec.TypeIfNew = cmp.Or(spec.TypeIfNew, typeOfLoneKey[slices.Collect(maps.Keys(spec.Data))[0]])
	}
	if problems == nil && spec.Data != nil && len(spec.Data)+len(spec.Initial) == 0 && s.data == nil {
		// A failed step before this one often leaves an empty file or list behind.
		return errors.New("the sources hold no key; to empty the secret, give data: {}")
	}
	return errors.Join(problems...)
}

func each[K, V any](entries iter.Seq2[K, V], read func(K, V) error) error {
	var problems []error
	for key, entry := range entries {
		err := read(key, entry)
		if problems = append(problems, err); errors.Is(err, errTooMuchData) || files.IsPastLimit(err) {
			break
		}
	}
	return errors.Join(problems...)
}

func (g gatherer) add(key, content string) error {
	if *g.size += len(key) + len(content); *g.size > maxData {
		return errTooMuchData
	}
	g.run.Secrets.Add(content)
	return g.spec.Add(key, content)
}

func (g gatherer) text(key string, v any) error {
	if !dataobject.IsKey(key) {
		return g.add(key, "") // Its error takes care over what it quotes.
	}
	text, err := g.asText("key "+key, v)
	if err != nil {
		return err
	}
	return g.add(key, text)
}

// asText refuses what YAML has read as something else, since its spelling is lost: 1.10 is 1.1 by now.
func (g gatherer) asText(what string, v any) (string, error) {
	if number, ok := v.(value.Number); ok && number.IsInteger() {
		g.run.Warn("The value of %s is a number, whose spelling YAML may have changed; put it in quotes.", what)
		return string(number), nil
	}
	text, isText := v.(string)
	if !isText {
		return "", fmt.Errorf("%s: expected text, got %s; put it in quotes, or pass it through to_json", what, value.Kind(v))
	}
	return text, nil
}

func (g gatherer) encoded(key string, v any) error {
	text, isText := v.(string)
	decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if (!isText || err != nil) && dataobject.IsKey(key) {
		return fmt.Errorf("key %s is not text in base64; plain text goes under data", key)
	}
	return g.add(key, string(decoded))
}

func (g gatherer) file(_ int, f file) error {
	location, data, err := g.run.Files.Open(g.ctx, f.path)
	if err != nil {
		return err
	}
	return g.add(cmp.Or(f.name, location.Base()), string(data))
}

func (g gatherer) folder(name string) error {
	folder, err := g.run.Files.Locate(name)
	if err != nil {
		return err
	}
	names, err := g.run.Files.List(g.ctx, folder)
	if err != nil {
		return err
	} else if len(names) == 0 {
		return fmt.Errorf("%s holds no plain file; to empty the secret, give data: {}", folder)
	}
	return each(slices.All(names), func(_ int, name string) error {
		location, err := g.run.Files.Resolve(folder.Folder(), name)
		if err != nil {
			return err
		}
		return g.file(0, file{name, string(location)})
	})
}

func (g gatherer) envFile(name string) error {
	location, data, err := g.run.Files.Open(g.ctx, name)
	if err != nil {
		return err
	}
	entries, err := parseEnvFile(data)
	if err != nil {
		return fmt.Errorf("%s: %w", location, err)
	} else if len(entries) == 0 {
		return fmt.Errorf("%s holds no KEY=VALUE line; to empty the secret, give data: {}", location)
	}
	return each(slices.All(entries), func(_ int, entry envEntry) error {
		if doubt := entry.doubt(); doubt != "" {
			g.run.Warn("%s: line %d: the value of %s %s, which a shell would drop; it is stored as written, as by kubectl.",
				location, entry.line, entry.key, doubt)
		}
		return g.add(entry.key, entry.text)
	})
}
