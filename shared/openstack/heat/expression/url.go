package expression

import (
	"math/big"
	"net/url"
	"slices"
	"strings"

	"tenon/shared/base/value"
)

var textsOfURL = []string{"scheme", "username", "password", "host", "path", "fragment"}

// makeURL needs a host, a user or a port, because Python's versions write a URL that has none in different ways.
func (f functions) makeURL(argument any) (any, bool) {
	fields, _ := argument.(*value.Map)
	for key, v := range fields.All() {
		if key != "port" && key != "query" && (!slices.Contains(textsOfURL, key) || !is[string](v)) {
			return nil, false
		}
	}
	authority, hasAuthority := authorityOf(fields)
	query, hasQuery := queryOf(fields)
	path := quote(fields.Text("path"), "/")
	if path != "" && path[0] != '/' {
		path = "/" + path
	}
	address := after(fields.Text("scheme"), ":") + "//" + authority + path + before("?", query) + before("#", quote(fields.Text("fragment"), "/"))
	f.Spend(len(address))
	return address, hasAuthority && hasQuery && !strings.Contains(fields.Text("scheme"), ":")
}

func authorityOf(fields *value.Map) (string, bool) {
	host := fields.Text("host")
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		host = host[1 : len(host)-1]
	}
	if host = quote(host, ":"); strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	user := quote(fields.Text("username"), "") + before(":", quote(fields.Text("password"), ""))
	port, _ := value.ScalarText(fields.Get("port"))
	authority := after(user, "@") + host + before(":", port)
	return authority, authority != "" && (!fields.Has("port") || isPort(fields.Get("port")))
}

func isPort(v any) bool {
	number := asNumber(textAsNumber(v))
	return number != nil && number.Cmp(big.NewRat(1, 1)) >= 0 && number.Cmp(big.NewRat(1<<16, 1)) < 0
}

func queryOf(fields *value.Map) (string, bool) {
	var pairs []string
	for key, v := range fields.Map("query").All() {
		text, isScalar := value.ScalarText(v)
		if !isScalar {
			return "", false
		}
		pairs = append(pairs, url.QueryEscape(key)+"="+url.QueryEscape(text))
	}
	return strings.ReplaceAll(strings.Join(pairs, "&"), "%2F", "/"), fields.Map("query") != nil || !fields.Has("query")
}

// quote is Python's, with at most one safe character.
func quote(text, safe string) string {
	quoted := strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
	return strings.ReplaceAll(quoted, url.QueryEscape(safe), safe)
}

// before and after add a separator to text, unless that is empty.
func before(separator, text string) string {
	if text == "" {
		return ""
	}
	return separator + text
}

func after(text, separator string) string {
	if text == "" {
		return ""
	}
	return text + separator
}
