package template

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"tenon/shared/base/files"
	"tenon/shared/base/value"
)

// Sources is what a task says about a stack's inputs.
type Sources struct {
	// Template and each environment are a path, a URL or a mapping. Template may be nil.
	Template        any
	TemplateContent string
	Environments    []any
	Parameters      *value.Map
}

// Load reads the sources, and every file that they name.
func Load(ctx context.Context, reader *files.Reader, sources Sources) (Inputs, error) {
	if len(sources.Environments) > maxFiles {
		return Inputs{}, fmt.Errorf("option environment passes the limit of %d files", maxFiles)
	}
	l := loader{ctx: ctx, reader: reader, files: map[string]File{}, names: map[files.Location]string{}, taken: map[string]int{}}
	in := Inputs{Files: l.files, Environment: value.MapOf()}
	in.Name, in.Top = l.topTemplate(sources)
	var environments []*value.Map
	for _, given := range sources.Environments {
		environment, source := l.environment(given)
		environments = append(environments, environment)
		in.layers = append(in.layers, layer{source: source, value: environment})
	}
	if err := cmp.Or(l.err, l.notFetched); err != nil {
		return Inputs{}, err
	}
	in.named = sources.Parameters.Keys()
	in.layers = append(in.layers, layer{value: value.MapOf(Parameters, sources.Parameters)})
	var err error
	in.Environment, err = in.merge(environments, sources.Parameters)
	return in, err
}

type loader struct {
	ctx    context.Context
	reader *files.Reader

	files map[string]File
	names map[files.Location]string
	// taken counts, for each name in use, the files that have asked for it.
	taken map[string]int
	// open is the chain of templates being read.
	open     []files.Location
	total    int
	expanded expansion
	// err ends the work. notFetched does not, so that the front learns of all the files to fetch at once.
	err, notFetched error
}

// origin is a file that may name others. For text given inline, location is empty.
type origin struct {
	location files.Location
	// name is the file's name for Heat.
	name string
	// userName is the file's name in positions. It is empty for a mapping, whose text the user never saw.
	userName string
}

const inlineName = "(inline)"

func (o origin) String() string { return cmp.Or(o.location.String(), inlineName) }

func (o origin) sourceMap(data []byte) *value.SourceMap {
	if o.userName == "" {
		return nil
	}
	return value.NewSourceMap(o.userName, data)
}

// userName names a file as the user would: by the relative paths that lead to it, or else in full.
func userName(location files.Location, paths ...string) string {
	if !location.IsLocal() || slices.ContainsFunc(paths, isRooted) {
		return location.String()
	}
	return path.Join(paths...)
}

func isRooted(name string) bool { return files.IsAbsolute(name) || strings.HasPrefix(name, "~/") }

func (l *loader) fail(err error) {
	if errors.Is(err, files.ErrNotFetched) {
		l.notFetched = err
	} else if l.err == nil {
		l.err = err
	}
}

// fits counts a parsed document towards the stack's limit.
func (l *loader) fits(from origin, document *value.Map, parseErr error) bool {
	l.expanded.add(document, parseErr)
	err := l.expanded.check()
	if err != nil {
		l.fail(fmt.Errorf("%s: %w", from, err))
	}
	return err == nil
}

var insteadOfText = map[string]string{"template": "use template_content", "environment": "give it as a mapping"}

// given reads a template or an environment that an option names or holds.
func (l *loader) given(kind string, option any) (from origin, data []byte, ok bool) {
	switch option := option.(type) {
	case *value.Map:
		return origin{}, value.JSON(option), true
	case string:
		if strings.Contains(option, "\n") || strings.Contains(option, ": ") {
			l.fail(fmt.Errorf("%s takes a path, a URL or a mapping, but got YAML as text; %s", kind, insteadOfText[kind]))
			return origin{}, nil, false
		}
		location, data, err := l.reader.Open(l.ctx, option)
		if err != nil {
			l.fail(fmt.Errorf("can not open %s %w", kind, err))
		}
		return origin{location, location.Base(), userName(location, option)}, data, err == nil
	default:
		l.fail(fmt.Errorf("%s takes a path, a URL or a mapping, but got %s", kind, value.Kind(option)))
		return origin{}, nil, false
	}
}

func (l *loader) topTemplate(sources Sources) (string, File) {
	from, data, ok := origin{userName: inlineName}, []byte(sources.TemplateContent), sources.TemplateContent != ""
	if sources.Template != nil {
		from, data, ok = l.given("template", sources.Template)
	}
	if !ok {
		return "", File{}
	}
	return cmp.Or(from.name, from.String()), l.file(from, data, true)
}

func (l *loader) environment(option any) (*value.Map, *value.SourceMap) {
	if option == "" || option == nil || l.err != nil {
		return nil, nil
	}
	from, data, ok := l.given("environment", option)
	if !ok {
		return nil, nil
	}
	environment, err := parseEnvironment(data)
	if !l.fits(from, environment, err) {
		return nil, nil
	}
	if err != nil {
		l.fail(fmt.Errorf("error parsing environment %s: %w", from, err))
	}
	return renameInEnvironment(environment, func(r reference) string { return l.follow(from, r) }), from.sourceMap(data)
}

// file makes a File of data, following its references if it is a template.
func (l *loader) file(from origin, data []byte, mustBeTemplate bool) File {
	template, err := parseTemplate(data)
	if !l.fits(from, template, err) {
		return File{}
	}
	if err != nil && !mustBeTemplate {
		return File{Text: asText(data)}
	}
	if errors.Is(err, errNoVersion) {
		// Broken syntax is the likelier cause, and the more helpful one.
		_, syntax := value.ParseMap(data)
		err = cmp.Or(syntax, err)
	}
	if err != nil {
		l.fail(fmt.Errorf("error parsing template %s: %w", from, err))
		return File{}
	}
	l.open = append(l.open, from.location)
	defer func() { l.open = l.open[:len(l.open)-1] }()
	file := File{Template: template, source: from.sourceMap(data)}
	if endsInSpace(template) {
		file.trimmed, _ = parseTemplate(bytes.TrimRight(data, " \t\r\n"))
	}
	return file.renamed(func(r reference) string { return l.follow(from, r) })
}

// follow loads the file that a reference names, and returns its name for Heat.
func (l *loader) follow(from origin, r reference) string {
	if l.err != nil {
		return r.name
	}
	fail := func(err error) string {
		l.fail(fmt.Errorf("can not open template file %w (named by %s at %s)", err, from, r.place()))
		return r.name
	}
	location, err := l.resolve(from, r)
	switch {
	case err != nil:
		return fail(fmt.Errorf("%s: %w", files.WithoutCredentials(r.name), err))
	case slices.Contains(l.open, location):
		return fail(fmt.Errorf("%s: it includes itself, in the cycle %v", location, l.open[slices.Index(l.open, location):]))
	case l.names[location] != "":
		return l.names[location]
	case len(l.open) > MaxNesting:
		return fail(fmt.Errorf("%s: templates are nested more than %d deep, which is the limit; is there a cycle?", location, MaxNesting))
	}
	name := l.newName(from, r, location)
	data, err := l.reader.Read(l.ctx, location)
	if l.total += len(data); l.total > maxTotal || len(l.names) > maxFiles {
		err = fmt.Errorf("%s: the stack's files pass the limit of %d files or %d MiB", location, maxFiles, maxTotal>>20)
	}
	if err != nil {
		return fail(err)
	}
	l.files[name] = l.file(origin{location, name, userName(location, path.Dir(from.userName), r.base, r.name)}, data, r.isType)
	return name
}

func (l *loader) resolve(from origin, r reference) (files.Location, error) {
	if r.base != "" {
		folder, err := l.resolve(from, reference{name: r.base})
		if err != nil {
			return "", err
		}
		return l.reader.Resolve(folder.Folder(), r.name)
	}
	if from.location == "" {
		return l.reader.Locate(r.name)
	}
	return l.reader.Resolve(from.location, r.name)
}

// newName names a file by the references that lead to it, so that no local folder reaches Heat.
func (l *loader) newName(from origin, r reference, location files.Location) string {
	name := path.Join(path.Dir(from.name), r.name)
	if isRooted(r.name) || location.IsWeb() {
		name = location.Base()
	}
	unique := name
	for l.taken[unique] > 0 {
		l.taken[name]++
		unique = fmt.Sprintf("%d/%s", l.taken[name], name)
	}
	l.names[location], l.taken[unique] = unique, 1
	return unique
}

// asText sends what is not UTF-8 as the openstack client does: in base64, 76 characters a line.
func asText(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	for line := range slices.Chunk(data, 57) {
		text.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
	}
	return text.String()
}

func endsInSpace(v any) bool {
	switch v := v.(type) {
	case *value.Map:
		return v.Len() > 0 && endsInSpace(v.Get(v.Keys()[v.Len()-1]))
	case []any:
		return len(v) > 0 && endsInSpace(v[len(v)-1])
	case string:
		return v != strings.TrimRight(v, " \t\r\n")
	default:
		return false
	}
}
