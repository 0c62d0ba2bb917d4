package mask_test

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"

	"tenon/shared/base/mask"
)

func FuzzASecretNeverShows(f *testing.F) {
	f.Add("hunter2", "ter2hun", "wrong password ", ".")
	f.Add("aaaaaaa", "a", "aaa", "aaaa")
	f.Add(" p w/é\n\"", "", "?q=", "&r")
	f.Fuzz(func(t *testing.T, secret, other, before, after string) {
		if len(secret) < 6 || strings.TrimSpace(secret) == "" || strings.Contains(secret, "*") {
			return
		}
		var secrets mask.Secrets
		secrets.Add([]any{other, secret})
		for _, spelling := range []string{secret, url.QueryEscape(secret), base64.StdEncoding.EncodeToString([]byte(secret))} {
			text := before + spelling + after + spelling
			for _, masked := range []string{secrets.Text(text), secrets.Value(text).(string)} {
				if strings.Contains(masked, spelling) {
					t.Errorf("%q shows in %q", spelling, masked)
				}
			}
		}
	})
}
