package files_test

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tenon/shared/base/files"
)

func TestAURLIsShownWithoutItsCredentials(t *testing.T) {
	if got := files.Location("https://me:pw@example.org/a.yaml?sig=1").String(); got != "https://example.org/a.yaml" {
		t.Errorf("got %s", got)
	}
}

func TestAnInvalidURLIsShownWithoutItsCredentials(t *testing.T) {
	for address, want := range map[string]string{
		"https://me:hunter2/x@example.org/a.yaml":  "https://example.org/a.yaml",
		"https://me:hunter2#x@example.org/a.yaml":  "https://example.org/a.yaml",
		"https://me:hunter2@example.org/100%.yaml": "https://example.org/100%.yaml",
		"https://example.org/100%.yaml?s=hunter2":  "https://example.org/100%.yaml",
		"https://me:hunter2?x@example.org/a.yaml":  "https://",
		"https://example.org/100%.sh?s=a@hunter2":  "https://",
	} {
		if got := files.WithoutCredentials(address); got != want {
			t.Errorf("%s: got %s", address, got)
		}
		for _, from := range []files.Location{"/top.yaml", "https://example.org/top.yaml"} {
			if _, err := new(files.Reader).Resolve(from, address); err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s, named by %s: got %v", address, from, err)
			}
		}
	}
}

func TestNoPasswordIsShownHoweverItsURLParses(t *testing.T) {
	const characters = "0123Z/?#@:%"
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		password := make([]byte, 1+random.IntN(6))
		for i := range password {
			password[i] = characters[random.IntN(len(characters))]
		}
		address := "https://me:" + string(password) + "@example.org/a.yaml"
		if got := files.WithoutCredentials(address); strings.ContainsAny(got, "0123Z") {
			t.Fatalf("%s is shown as %s", address, got)
		}
	}
}

func TestAnAtSignAfterAPortMayEndAPasswordOrBePartOfThePath(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write([]byte(r.URL.Path)) }))
	address := server.URL + "/hunter2@example.org/web@2.yaml"
	location, data, err := new(files.Reader).Open(t.Context(), address)
	if err != nil || string(data) != "/hunter2@example.org/web@2.yaml" || location.Base() != "web@2.yaml" {
		t.Errorf("read %q from %s: %v", data, location.Base(), err)
	}

	server.Close()
	_, _, err = new(files.Reader).Open(t.Context(), address)
	const want = "http://...@2.yaml: the download failed; if the URL has a password, percent-encode its special characters"
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestAnAtSignInThePathOfAPlainHostIsShown(t *testing.T) {
	const address = "https://example.org/web@2/a.yaml"
	if got := files.WithoutCredentials(address); got != address {
		t.Errorf("got %s", got)
	}
}
