package placeholder_test

import (
	"strings"
	"testing"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
)

var text = placeholder.Text("net", "id")

func TestOnlyTenonsOwnPhraseCounts(t *testing.T) {
	for v, want := range map[any]string{
		text: "net.id", "postgres://" + text + ":5432": "net.id", strings.ReplaceAll(text, " ", "\n  "): "net.id",
		placeholder.Text("net", "f(x)"): "net.f(x]", placeholder.AsPlainYAML(text): "net.id",
		value.MapOf("a", []any{true, text}): "net.id", value.MapOf(text, nil): "net.id",
		"(known after apply)": "", "(known after apply: tenons)": "", nil: "",
	} {
		if got := placeholder.Source(v); got != want || placeholder.In(v) != (want != "") {
			t.Errorf("%s: got %q", value.JSON(v), got)
		}
	}
}

func TestAShapedValueIsAllUnknown(t *testing.T) {
	for shape, want := range map[string]string{
		"5": "U", "null": "U", "[]": "[U]", "{}": "{U: U}", "{a: [1, 2], b: []}": "{a: [U, U], b: [U]}",
	} {
		shaped := placeholder.Shaped(valuetest.Map("v: "+shape).Get("v"), text)
		if valuetest.Equal(t, shaped, strings.ReplaceAll(want, "U", "'"+text+"'")); !placeholder.IsAll(shaped) {
			t.Errorf("%s looks known", shape)
		}
	}
	for _, v := range []any{"x" + text, []any{text, "x"}, []any{}, []any{text, nil}} {
		if placeholder.IsAll(v) {
			t.Errorf("a part of %s is known", value.JSON(v))
		}
	}
}

func TestYAMLReadsItAsTextAnywhere(t *testing.T) {
	parsed := valuetest.Map(placeholder.AsPlainYAML(strings.ReplaceAll("a: U\nb: [U]\nc:\n- U\nd: {e: U}", "U", text)))
	if !placeholder.IsAll(parsed) {
		t.Errorf("got %s", value.JSON(parsed))
	}
}
