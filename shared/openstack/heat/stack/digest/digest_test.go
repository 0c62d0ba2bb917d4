package digest_test

import (
	"maps"
	"strconv"
	"strings"
	"testing"

	"tenon/shared/openstack/heat/stack/digest"
)

type (
	secrets  = map[string]string
	verdicts = map[string]digest.Verdict
)

func expect(t *testing.T, record digest.Record, given secrets, want verdicts) {
	t.Helper()
	if got := digest.Parse(record.String()).Check(given); !maps.Equal(got, want) {
		t.Errorf("%v: got %v, want %v", given, got, want)
	}
}

func TestTellsWhichSecretChanged(t *testing.T) {
	record := digest.New(secrets{"a": "one", "b": "two"})
	expect(t, record, secrets{"a": "one", "b": "two"}, verdicts{"a": digest.Same, "b": digest.Same})
	expect(t, record, secrets{"a": "one", "b": "new", "c": "x"}, verdicts{"a": digest.Same, "b": digest.Different, "c": digest.Unknown})
	expect(t, record.With(secrets{"b": "new"}), secrets{"a": "one", "b": "two"}, verdicts{"a": digest.Same, "b": digest.Different})
	expect(t, record.Forgetting([]string{"b"}), secrets{"a": "one", "b": "two"}, verdicts{"a": digest.Same, "b": digest.Unknown})
}

func TestIsSalted(t *testing.T) {
	first, second := digest.New(secrets{"a": "one"}), digest.New(secrets{"a": "one"})
	if first.String() == second.String() {
		t.Error("one secret gave the same record twice")
	}
}

// Stacks hold records like this one, so every release must be able to read it.
const formatOne = `{"format": 1, "all": "SSDHYVFU2ID6G7I4L5O25AZMTC$BC7aVQVFXpBRPdhZ5pzEMFOnErl34tAjPkvbTU/PD6g", "each": {"parameters/a": "SFZQJU7FHYB5BH7W4A3NZ7D6TD$K8rZyQMLmxy0en+ODAJA40KeEJn2ymKGlmPDx8auRZQ"}}`

func TestReadsFormatOne(t *testing.T) {
	withoutEach := strings.Replace(formatOne, `"each"`, `"unread"`, 1)
	expect(t, digest.Parse(withoutEach), secrets{"parameters/a": `["one"]`}, verdicts{"parameters/a": digest.Same})
	expect(t, digest.Parse(formatOne), secrets{"parameters/a": `["one"]`, "b": ""}, verdicts{"parameters/a": digest.Same, "b": digest.Unknown})
}

func numbered(count int) secrets {
	all := secrets{}
	for i := range count {
		all[strconv.Itoa(i)] = "secret " + strconv.Itoa(i)
	}
	return all
}

func TestManySecretsShareTheMemoryOfSixteen(t *testing.T) {
	text := digest.New(numbered(32)).String()
	if !strings.HasPrefix(text, `{"format": 2,`) || strings.Count(text, `$9728"`) != 32 {
		t.Errorf("not 32 digests at half of 19 MiB: %s", text)
	}
	expect(t, digest.Parse(text), secrets{"0": "secret 0", "1": "new"}, verdicts{"0": digest.Same, "1": digest.Different})
}

func TestFewSecretsStayInTheFormatThatEveryReleaseReads(t *testing.T) {
	if text := digest.New(numbered(2)).String(); !strings.HasPrefix(text, `{"format": 1,`) || strings.Count(text, "$") != 3 {
		t.Error(text)
	}
}

func TestARecordCannotAskForMoreMemory(t *testing.T) {
	for _, memory := range []string{"19457", "255", "-1", "x", ""} {
		record := digest.Parse(`{"format": 2, "each": {"a": "SALT$key$` + memory + `"}}`)
		expect(t, record, secrets{"a": "one"}, verdicts{"a": digest.Unknown})
	}
}

func TestAnUnreadableRecordIsEmpty(t *testing.T) {
	for _, text := range []string{"", "{", strings.Replace(formatOne, `"format": 1`, `"format": 3`, 1)} {
		expect(t, digest.Parse(text), secrets{"parameters/a": `["one"]`}, verdicts{"parameters/a": digest.Unknown})
	}
}
