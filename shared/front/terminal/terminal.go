// Package terminal shows a task's plan and result on a terminal.
package terminal

import (
	"regexp"
	"strings"
	"unicode"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/textdiff"
)

// The terminal's codes for colours.
const (
	red     = "31"
	green   = "32"
	yellow  = "33"
	magenta = "35"
)

// Writer formats the two parts of one run: the plan, if there is a write, and then the result.
type Writer struct {
	HasColour, ShowsDiff bool

	hasShownPlan  bool
	shownWarnings map[string]bool
}

// Plan formats what a task is about to write. out is the outcome that check mode would give.
func (w *Writer) Plan(out engine.Outcome) string {
	text := w.details(out) + w.warnings(out) + w.paint(yellow, out.Message)
	w.hasShownPlan = true
	return text
}

// Result formats the final outcome, without repeating what Plan has shown. shown has the keys of the result that people want to see.
func (w *Writer) Result(out engine.Outcome, shown *value.Map) (text string) {
	if !w.hasShownPlan {
		text = w.details(out)
	}
	if shown.Len() > 0 {
		text += Printable(value.YAML(shown))
	}
	switch text += w.warnings(out); {
	case out.Err != nil && out.Changed:
		return text + w.paint(red, "Failed after making changes: "+out.Message)
	case out.Err != nil:
		return text + w.paint(red, "Failed: "+out.Message)
	case out.Changed:
		return text + w.paint(yellow, out.Message)
	default:
		return text + w.paint(green, out.Message)
	}
}

var signColours = map[*regexp.Regexp]string{
	regexp.MustCompile(`^(\+|  \+ )`): green, regexp.MustCompile(`^(-|  - )`): red, regexp.MustCompile(`^  ~ `): yellow,
}

// details has the fields that differ and the table of steps. The diff of a document, which is long, needs ShowsDiff.
func (w *Writer) details(out engine.Outcome) (text string) {
	documents, others := textdiff.Split(out.Changes)
	if !w.ShowsDiff {
		documents = ""
	}
	for line := range strings.Lines(textdiff.OfFields(engine.Sides(others)) + documents + out.Detail) {
		colour := ""
		for sign, ofSign := range signColours {
			if sign.MatchString(line) {
				colour = ofSign
			}
		}
		text += w.paint(colour, strings.TrimSuffix(line, "\n"))
	}
	return text
}

func (w *Writer) warnings(out engine.Outcome) (text string) {
	if w.shownWarnings == nil {
		w.shownWarnings = map[string]bool{}
	}
	for _, warning := range out.Warnings {
		if !w.shownWarnings[warning] {
			w.shownWarnings[warning] = true
			text += w.paint(magenta, "Warning: "+warning)
		}
	}
	return text
}

func (w *Writer) paint(colour, line string) string {
	if !w.HasColour || colour == "" {
		return Printable(line) + "\n"
	}
	return "\x1b[" + colour + "m" + Printable(line) + "\x1b[0m\n"
}

// Printable replaces the characters with which a service's text could steer a terminal, or hide the text around it.
func Printable(text string) string {
	return strings.Map(func(character rune) rune {
		if character == '\n' || character == '\t' || unicode.IsGraphic(character) {
			return character
		}
		return unicode.ReplacementChar
	}, text)
}
