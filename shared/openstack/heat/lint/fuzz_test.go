package lint

import (
	"regexp"
	"slices"
	"testing"

	"tenon/shared/base/finding"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/template"
)

// mayLeaveTheServer matches a URL, and the escapes that could spell one. Any other reference stays in memory.
var mayLeaveTheServer = regexp.MustCompile(`:/|\\|!|\x00`)

func FuzzEachFindingHasAPlaceAndComesAgain(f *testing.F) {
	for _, text := range cases(f) {
		f.Add(expectation.ReplaceAllString(text, ""))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !fileHeader.MatchString(text) || mayLeaveTheServer.MatchString(text) {
			return
		}
		server, sources := stackOf(text)
		sources.OnFault = func(template.Fault) {}
		inputs, err := template.Load(t.Context(), server.Reader(), sources)
		if err != nil || inputs.Top.Template == nil {
			return
		}
		findings := newChecker(inputs, new(Catalog), expression.Fraction(20)).run()
		if i := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.File == "" || f.Line < 1 || f.Column < 1 }); i >= 0 {
			t.Fatalf("no place: %s", findings[i])
		}
		if again := newChecker(inputs, new(Catalog), expression.Fraction(20)).run(); !slices.Equal(findings, again) {
			t.Fatalf("first %v, then %v", findings, again)
		}
	})
}
