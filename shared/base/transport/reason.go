package transport

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
	"tenon/shared/base/lazy"
)

const maxReason = 1000

var plainTitle = lazy.Regexp(`(?i)<title>([^<&]*)</title>`)

func isWebPage(response *http.Response) bool {
	return strings.Contains(response.Header.Get("Content-Type"), "html")
}

// reason quotes the body of a refusal. It never truncates or escapes the text, because a secret in
// it could then no longer be recognised and masked.
func reason(response *http.Response, body []byte) string {
	if to, err := response.Location(); err == nil {
		return fmt.Sprintf("redirected to %s://%s%s, where Tenon does not follow; use that address", to.Scheme, to.Host, to.Path)
	}
	switch {
	case isWebPage(response):
		if title := plainTitle().FindSubmatch(body); title != nil && len(title[1]) <= maxReason {
			return strings.TrimSpace(string(title[1]))
		}
		return ""
	case len(body) > maxReason:
		return ""
	case gjson.ValidBytes(body):
		return strings.Join(texts(gjson.ParseBytes(body)), ": ")
	default:
		return strings.TrimSpace(string(body))
	}
}

func texts(node gjson.Result) (found []string) {
	if node.Type == gjson.JSON {
		for _, inner := range node.ForEach {
			found = append(found, texts(inner)...)
		}
	} else if node.Str != "" {
		found = []string{node.Str}
	}
	return found
}
