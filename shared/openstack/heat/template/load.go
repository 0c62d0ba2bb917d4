package template

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"tenon/shared/base/files"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// Sources holds the options of a task that give a stack's inputs.
type Sources struct {
	// Template and each environment are a path, a URL or a mapping. Template may be nil.
	Template        any
	TemplateContent string
	Environments    []any
	Parameters      *value.Map
	// Files holds texts that take the place of files, by their paths from the template's folder.
	Files *value.Map
	// Whole is nil if the stack may also have inputs that Heat has stored. Every broken template is then an error.
	Whole *WholeStack
	// OnFault, if set, is told of each file that cannot be loaded, and the loading goes on without that file.
	OnFault func(Fault)
}

// WholeStack lets Load accept a broken template, with a warning, if no resource of the stack can use it.
type WholeStack struct {
	// HeatsTypes lists the types that Heat ships.
	HeatsTypes func() []string
	Warn       func(format string, args ...any)
}

// Load reads the sources, and every file that they refer to.
func Load(ctx context.Context, reader *files.Reader, sources Sources) (Inputs, error) {
	if len(sources.Environments) > maxFiles {
		return Inputs{}, fmt.Errorf("option environment passes the limit of %d files", maxFiles)
	}
	l := loader{
		ctx: ctx, reader: reader, onFault: sources.OnFault, sources: map[origin]*value.SourceMap{},
		files: map[string]File{}, names: map[files.Location]string{}, nameUses: map[string]int{}, plain: map[string]plainFile{},
	}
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
	in.taskParameters = sources.Parameters.Keys()
	in.layers = append(in.layers, layer{value: value.MapOf(Parameters, sources.Parameters)})
	var err error
	if in.Environment, err = in.merge(environments, sources.Parameters); err != nil {
		return in, err
	}
	if err := l.checkBroken(in, sources.Whole); err != nil {
		return Inputs{}, err
	}
	// This comes last, because a broken template cannot name its files.
	if l.checkGivenAreUsed(sources.Files); l.err != nil {
		return Inputs{}, l.err
	}
	return in, in.checkPlaceholders()
}

// loader holds the state of one call of Load.
type loader struct {
	ctx     context.Context
	reader  *files.Reader
	onFault func(Fault)
	// sources holds the places of each file that has been parsed.
	sources map[origin]*value.SourceMap

	// files holds the loaded files by their names for Heat, and names holds those names by location.
	files map[string]File
	names map[files.Location]string
	// given holds the names in the option files, and their texts, by the locations that they stand for.
	given map[files.Location]givenFile
	// nameUses counts how many files would have each name, so that later ones can be numbered.
	nameUses map[string]int
	// plain holds the files that are not templates, until one is named as a type and so moves to broken.
	plain  map[string]plainFile
	broken []brokenFile
	// loading is the chain of templates being read, from the top one down.
	loading    []files.Location
	totalBytes int
	expanded   expandedSize
	// err stops the loading. notFetched does not, so that the front can fetch all missing files at once.
	err, notFetched error
}

func (l *loader) fail(err error) {
	if errors.Is(err, files.ErrNotFetched) {
		l.notFetched = err
	} else if l.err == nil {
		l.err = err
	}
}

// withinLimit counts a parsed document towards the stack's limit, and fails the load past it.
func (l *loader) withinLimit(from origin, document *value.Map, parseErr error) bool {
	l.expanded.add(document, parseErr)
	err := l.expanded.check()
	if err != nil {
		l.fail(fmt.Errorf("%s: %w", from, err))
	}
	return err == nil
}

var inlineTextHints = map[string]string{"template": "use template_content", "environment": "give it as a mapping"}

// readOption reads the template or environment that an option gives as a path, a URL or a mapping.
func (l *loader) readOption(kind string, option any) (from origin, data []byte, ok bool) {
	switch option := option.(type) {
	case *value.Map:
		return origin{}, value.JSON(option), true
	case string:
		if err := placeholder.Check("option "+kind, option); err != nil {
			l.fail(err)
			return origin{}, nil, false
		}
		if strings.Contains(option, "\n") || strings.Contains(option, ": ") {
			l.fail(fmt.Errorf("%s takes a path, a URL or a mapping, but got YAML as text; %s", kind, inlineTextHints[kind]))
			return origin{}, nil, false
		}
		location, data, err := l.reader.Open(l.ctx, option)
		if err = cmp.Or(err, placeholder.Check(location.String(), string(data))); err != nil {
			l.fail(fmt.Errorf("can not open %s %w", kind, err))
		}
		return origin{location, location.Base(), userName(location, option)}, data, err == nil
	default:
		l.fail(fmt.Errorf("%s takes a path, a URL or a mapping, but got %s", kind, value.Kind(option)))
		return origin{}, nil, false
	}
}

func (l *loader) topTemplate(sources Sources) (string, File) {
	from, data, ok := origin{userName: inlineName}, []byte(placeholder.AsPlainYAML(sources.TemplateContent)), sources.TemplateContent != ""
	if sources.Template != nil {
		from, data, ok = l.readOption("template", sources.Template)
	}
	if l.placeGiven(from, sources.Files); !ok {
		return "", File{}
	}
	top, err := l.file(from, data)
	if err != nil {
		err = templateError(err, from, data, renderTemplate)
		l.failAt(func() Fault { return parseFault(from, data, errors.Unwrap(err)) }, err)
	}
	return cmp.Or(from.name, from.String()), top
}

func (l *loader) environment(option any) (*value.Map, *value.SourceMap) {
	if option == "" || option == nil || l.err != nil {
		return nil, nil
	}
	from, data, ok := l.readOption("environment", option)
	if !ok {
		return nil, nil
	}
	environment, badSection, err := parseEnvironment(data)
	if !l.withinLimit(from, environment, err) {
		return nil, nil
	}
	if err != nil {
		err = withJinjaHint(err, from, data, renderEnvironment)
		l.failAt(func() Fault { return parseFault(from, data, err, badSection) }, fmt.Errorf("error parsing environment %s: %w", from, err))
	}
	l.sources[from] = from.sourceMap(data)
	return renameInEnvironment(environment, func(r reference) string { return l.follow(from, r) }), l.sources[from]
}

// file makes a File from data. If it is a template, the files that it refers to are loaded too.
// Otherwise the File is plain text, and the error says why.
func (l *loader) file(from origin, data []byte) (File, error) {
	template, err := parseTemplate(data)
	if _, isSyntax := errors.AsType[*value.SyntaxError](err); isSyntax && indentedStart().Match(data) {
		unindented := indentedStart().ReplaceAll(data, []byte("$1"))
		if again, otherErr := parseTemplate(unindented); otherErr == nil {
			data, template, err = unindented, again, nil
		}
	}
	if !l.withinLimit(from, template, err) {
		return File{}, nil
	}
	if err != nil {
		return File{Text: asText(data)}, err
	}
	l.loading = append(l.loading, from.location)
	defer func() { l.loading = l.loading[:len(l.loading)-1] }()
	l.sources[from] = from.sourceMap(data)
	file := File{Template: template, source: l.sources[from]}
	if endsInSpace(template) {
		file.trimmed, _ = parseTemplate(bytes.TrimRight(data, " \t\r\n"))
	}
	return file.renamed(func(r reference) string { return l.follow(from, r) }), nil
}

// templateError explains why data, which must be a template, is not one.
func templateError(err error, from origin, data []byte, howToRender string) error {
	if errors.Is(err, errNoVersion) {
		// If the syntax is broken too, that error is more helpful.
		_, syntax := value.ParseMap(data)
		err = cmp.Or(syntax, err)
	}
	return fmt.Errorf("error parsing template %s: %w", from, withJinjaHint(err, from, data, howToRender))
}

// follow loads the file that a reference names, and returns its name for Heat.
func (l *loader) follow(from origin, r reference) string {
	if l.err != nil {
		return r.name
	}
	fail := func(err error) string {
		l.failAt(func() Fault { return l.referenceFault(from, r, err) },
			fmt.Errorf("can not open template file %w (named by %s at %s)", err, from, r.dottedPath()))
		return OwnFilePrefix + r.name // No file has this name, so the reference cannot match another file.
	}
	r = l.decoded(from, r)
	location, err := l.resolve(from, r)
	switch {
	case placeholder.In(r.name):
		return fail(placeholder.Check("its name", r.name))
	case err != nil:
		return fail(fmt.Errorf("%s: %w", files.WithoutCredentials(r.name), err))
	case slices.Contains(l.loading, location):
		return fail(fmt.Errorf("%s: it includes itself, in the cycle %v", location, l.loading[slices.Index(l.loading, location):]))
	case l.names[location] != "":
		l.noteIfBroken(l.names[location], r)
		return l.names[location]
	case len(l.loading) > MaxNesting:
		return fail(fmt.Errorf("%s: templates are nested more than %d deep, which is %w; is there a cycle?", location, MaxNesting, value.ErrLimit))
	}
	name := l.newName(from, r, location)
	data, err := l.read(location)
	l.totalBytes += len(data)
	if l.totalBytes > maxTotalBytes || len(l.names) > maxFiles {
		err = fmt.Errorf("%s: the stack's files pass %w of %d files or %d MiB", location, value.ErrLimit, maxFiles, maxTotalBytes>>20)
	}
	if err = cmp.Or(err, placeholder.Check(location.String(), string(data))); err != nil {
		return fail(err)
	}
	own := origin{location, name, userName(location, path.Dir(from.userName), r.base, r.name)}
	if l.files[name], err = l.file(own, data); err != nil {
		l.plain[name] = plainFile{own, data, err}
		l.noteIfBroken(name, r)
	}
	return name
}
