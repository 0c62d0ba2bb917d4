package secrettask

import (
	"slices"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// sources holds the options that give a secret its data. They may be combined.
type sources struct {
	data, dataBase64     *value.Map
	files                []file
	contents             []content
	fromDir, fromEnvFile *string
	registries           []registry
	keyPair              *keyPair
	generate             map[string]recipe
}

// file is one entry of the option files.
type file struct{ name, path string }

func (f *file) Options() option.Set {
	return option.Set{
		{Name: "name", Into: &f.name, Help: "The key. By default the file's own name."},
		{Name: "path", Into: &f.path, Required: true, Help: "The file."},
	}
}

// Expand lets an entry be just a path.
func (*file) Expand(path string) (*value.Map, error) { return value.MapOf("path", path), nil }

// content is one entry of the option contents.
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
		{Name: "data", Into: &s.data, Secret: true, Placeholders: option.Planned, Help: "Keys and their text, stored as given."},
		{Name: "data_base64", Into: &s.dataBase64, Secret: true, Help: "Keys and their bytes in base64."},
		{Name: "files", Into: &s.files, Help: "Files to store, each under one key."},
		{Name: "contents", Into: &s.contents, Placeholders: option.Planned, Help: "Texts to store, each under one key."},
		{Name: "from_dir", Into: &s.fromDir, Help: "A folder whose plain files are stored under their names."},
		{Name: "from_env_file", Into: &s.fromEnvFile, Help: "A file of `KEY=VALUE` lines, read as kubectl reads it."},
		{Name: "docker_registry", Into: &s.registries, Help: "Credentials for pulling images from one registry or several, stored as `.dockerconfigjson`."},
		{Name: "tls", Into: &s.keyPair, Help: "A certificate and its key, stored as `tls.crt` and `tls.key`. They must match."},
		{Name: "generate", Into: &s.generate, Help: "Keys that get a random value if they are missing, and are then left alone until their `version` changes."},
	}
}

func (s *sources) givesKeys() bool {
	return s.data != nil || s.dataBase64 != nil || s.files != nil || s.contents != nil || s.fromDir != nil ||
		s.fromEnvFile != nil || s.registries != nil || s.keyPair != nil || s.generate != nil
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
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" }) // tls may give text.
}
