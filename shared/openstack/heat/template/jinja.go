package template

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
)

// How to render each kind of file.
const (
	inSalt            = "in Salt, set renderer: jinja, and give its variables in template_context"
	renderTemplate    = "in Ansible, give lookup('template', FILE) as template_content; " + inSalt
	renderEnvironment = "in Ansible, give lookup('template', FILE) | from_yaml as the environment; " + inSalt
	renderNested      = "give the rendered text in the option files: from lookup('template', FILE) in Ansible, or from slsutil.renderer in Salt"
)

var jinjaMark = lazy.Regexp(`\{[{%#]`)

// withJinjaHint adds the advice to a parse error that Jinja seems to have caused: its marks are on the
// line of the fault, or anywhere in a file whose name has .j2. Such a file with no marks is rendered already.
func withJinjaHint(err error, from origin, data []byte, advice string) error {
	text, _ := value.Decode(data)
	name := from.location.Base()
	if !strings.HasSuffix(name, ".j2") && !strings.Contains(name, ".j2.") {
		fault, isFault := errors.AsType[*value.SyntaxError](err)
		if !isFault {
			return err
		}
		text = lineOf(text, fault.Line)
	}
	if !jinjaMark().Match(text) {
		return err
	}
	return fmt.Errorf("%w. It looks like a Jinja template, which must be rendered first; %s", err, advice)
}

func lineOf(text []byte, number int) []byte {
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	for line := range bytes.Lines(text) {
		if number--; number == 0 {
			return line
		}
	}
	return nil
}
