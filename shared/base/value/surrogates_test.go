package value_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"tenon/shared/base/value"
)

func TestAKeyIsNamedExactlyWhenParsingWouldLoseAByte(t *testing.T) {
	pieces := []string{"a", "é", `\\`, `\n`, "udcff", `\u00e9`, `\ud83d\ude00`, `\udcff`, `\uDC80`, `\ud83d`}
	random, lossy := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		text := ""
		for range random.IntN(4) {
			text += pieces[random.IntN(len(pieces))] + "."[:random.IntN(2)]
		}
		document := []byte(`{"safe": "\ud83d\ude00", "tried": {"inner": ["` + text + `"]}}`)
		parsed, err := value.ParseMap(document)
		if err != nil {
			t.Fatal(err)
		}
		loses := strings.ContainsRune(parsed.Map("tried").List("inner")[0].(string), '\uFFFD')
		if loses {
			lossy++
		}
		if got := value.KeyWithRawBytes(document); (got == "tried") != loses || got == "safe" {
			t.Errorf("%s: got %q", text, got)
		}
	}
	if lossy < 200 {
		t.Errorf("only %d cases lose a byte", lossy)
	}
}
