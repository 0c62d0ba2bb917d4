package value_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"tenon/shared/base/value"
)

// asStandard converts a value to the types that encoding/json uses.
func asStandard(v any) any {
	switch v := v.(type) {
	case value.Number:
		f, _ := strconv.ParseFloat(string(v), 64)
		return f
	case *value.Map:
		m := map[string]any{}
		for key, inner := range v.All() {
			m[key] = asStandard(inner)
		}
		return m
	default:
		return value.Rebuild(v, asStandard)
	}
}

func FuzzJSONAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1e3, -0, null, true], "a": {}}`, `"\ud83d\ude00\u0000\/"`, `[0.0E-000000]`, `[1NaN]`, `[NaN, -Infinity]`, ` [ [ ] ] `,
		`"\ud800\u0041"`, `{"\udc00\ud83d\ude00": "\\ud800"}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := value.ParseJSON([]byte(text))
		if !json.Valid([]byte(text)) {
			if encoded := value.JSON(got); err == nil && !strings.Contains(text, "NaN") && !strings.Contains(text, "Infinity") {
				t.Errorf("read as %s", encoded)
			}
			return
		}
		var want any
		if json.Unmarshal([]byte(text), &want) != nil || !utf8.ValidString(text) || errors.Is(err, value.ErrLimit) || len(text) > 4300 {
			return
		}
		if err != nil || !reflect.DeepEqual(asStandard(got), want) {
			t.Errorf("got %s, %v; want %#v", value.JSON(got), err, want)
		}
	})
}

func FuzzDocumentsReadBack(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1e3, 1e22, NaN, -Infinity]}`, "a: &a {b: 0x1F}\nc: {<<: *a}", "!!omap [a: 1:30.5]", "!!set {a}", "a: |\n  b\n\nc: !!binary aGk=", "{a:, b: [c:]}",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := value.Parse(data)
		if err != nil {
			return
		}
		if again, err := value.ParseJSON(value.JSON(v)); err != nil || !value.Equal(v, again) {
			t.Errorf("%s read back as %s, %v", value.JSON(v), value.JSON(again), err)
		}
		shown := value.YAML(value.MapOf("v", v))
		if again, err := value.ParseMap([]byte(shown)); !errors.Is(err, value.ErrLimit) && (err != nil || !value.Equal(v, again.Get("v"))) {
			t.Errorf("%s, shown as %q, read back as %s, %v", value.JSON(v), shown, value.JSON(again), err)
		}
	})
}

func FuzzScalars(f *testing.F) {
	for _, seed := range []string{"0644", "1_0.5e+3", "-1:30", "0b1_", ".inf", "-nan", "Yes", "1e22", " 12 ", "0x_"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, isNumber := value.ParseNumber(text)
		if want, err := strconv.ParseFloat(text, 64); err == nil && len(text) <= 4300 && !strings.ContainsAny(text, "xX_") {
			if got := asStandard(n).(float64); !isNumber || got != want && !math.IsNaN(want) {
				t.Errorf("got %s, %v; want %v", n, isNumber, want)
			}
		}
		document, _ := value.ParseMap([]byte("v: " + text))
		inYAML, _ := document.Get("v").(value.Number)
		for _, n := range []value.Number{n, inYAML} {
			if again, _ := value.ParseNumber(string(n)); again != n && len(n) <= 4300 {
				t.Errorf("%s is spelled %s when read again", n, again)
			}
		}
	})
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xef\xbb\xbfé", "\xff\xfea\x00", "caf\xe9", "😀"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := value.Decode(data); err == nil && !utf8.Valid(text) {
			t.Errorf("decoded to %q", text)
		}
		if !utf8.Valid(data) {
			return
		}
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			utf16, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(data)
			for _, saved := range [][]byte{utf16, append([]byte("\ufeff"), data...)} {
				if text, err := value.Decode(saved); err != nil || !bytes.Equal(text, data) {
					t.Errorf("%q decoded to %q, %v", saved, text, err)
				}
			}
		}
	})
}
