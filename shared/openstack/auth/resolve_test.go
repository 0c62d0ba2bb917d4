package auth

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// host is what a run finds around it. Paths are relative to the working directory.
type host struct {
	args, front, env string
	files            map[string]string
}

func mapping(t *testing.T, text string) *value.Map {
	t.Helper()
	parsed, err := value.ParseMap([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func (h host) setUp(t *testing.T) (*Connection, *runenv.Env) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "OS_") {
			t.Setenv(name, "")
		}
	}
	siteFolder = "site"
	for _, variable := range strings.Fields("HOME=home XDG_CACHE_HOME= TMPDIR=. XDG_CONFIG_HOME=xdg XDG_CONFIG_DIRS=xdgs " + h.env) {
		name, text, _ := strings.Cut(variable, "=")
		t.Setenv(name, text)
	}
	for path, content := range h.files {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	connection, env := new(Connection), newEnv()
	if h.front != "" {
		env.Credentials = &runenv.Credentials{Origin: "the front's settings", Settings: mapping(t, h.front)}
	}
	if err := connection.Options().Bind(mapping(t, h.args), env.Secrets); err != nil {
		t.Fatal(err)
	}
	return connection, env
}

func newEnv() *runenv.Env { return runenv.New(new(files.Reader), nil) }

// describe gives the sign-in that would be tried, or why there is none.
func (h host) describe(t *testing.T) string {
	t.Helper()
	connection, env := h.setUp(t)
	cloud, err := connection.resolve(t.Context(), env, "orchestration")
	if err != nil {
		return err.Error()
	}
	found, err := cloud.credentials()
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s, secret %q, region %q.", found, found.Secret, cloud.settings["region_name"])
}

type example struct {
	host
	want string
}

func check(t *testing.T, examples map[string]example) {
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			if got := e.describe(t); !strings.Contains(got, e.want) {
				t.Errorf("got  %s\nwant %s", got, e.want)
			}
		})
	}
}

func cloudsAt(hostname, more string) string {
	return "clouds:\n  a: {auth: {auth_url: 'http://" + hostname + "', username: u, password: pw, project_id: p}, " + more + "}\n"
}

func cloudsFile(text string) map[string]string { return map[string]string{"clouds.yaml": text} }

const (
	openrc  = "OS_AUTH_URL=http://env OS_USERNAME=eu OS_PASSWORD=epw OS_PROJECT_ID=ep "
	ofFront = "{auth_url: 'http://front', username: fu, password: fpw}"
	ownAuth = "auth: {auth_url: 'http://auth', username: u, password: apw}"
)

func TestTheFirstSourceWins(t *testing.T) {
	one := cloudsFile(cloudsAt("file", ""))
	check(t, map[string]example{
		"cloud":            {host{"cloud: a", ofFront, openrc, one}, `to http://file/v3 as user "u" in domain "default" for project "p", secret "pw"`},
		"auth":             {host{ownAuth, ofFront, openrc, one}, `to http://auth/v3 as user "u" in domain "default", secret "apw"`},
		"the front's":      {host{"", ofFront, openrc + "OS_CLOUD=a", one}, "http://front/"},
		"OS_CLOUD":         {host{"", "", openrc + "OS_CLOUD=a", one}, `for project "p", secret "pw"`},
		"openrc":           {host{"", "", openrc, one}, `to http://env/v3 as user "eu" in domain "default" for project "ep"`},
		"openrc by name":   {host{"cloud: envvars", "", openrc, one}, "http://env/"},
		"the only cloud":   {host{files: one}, "http://file/"},
		"inline":           {host{"cloud: {" + ownAuth + ", region_name: R}", "", openrc, one}, `secret "apw", region "R"`},
		"inline on a name": {host{"cloud: {cloud: a, project_name: q}", "", "", one}, `http://file/v3 as user "u" in domain "default" for project "q"`},
		"another project":  {host{"auth: {project_name: q}", "", openrc, nil}, `for project "q" in domain "default", secret "epw"`},
		"another secret":   {host{"auth: {token: t}", "", openrc, nil}, `with a token for project "ep", secret "t"`},
	})
}

func TestTheFrontsUnusableSettingsFailOnlyATaskThatNeedsThem(t *testing.T) {
	for args, want := range map[string]string{"": `profile "x": no such profile`, "cloud: envvars": "<nil>"} {
		connection, env := host{args: args, env: openrc}.setUp(t)
		env.Credentials = &runenv.Credentials{Origin: `profile "x"`, Err: errors.New("no such profile")}
		if _, err := connection.resolve(t.Context(), env, "orchestration"); fmt.Sprint(err) != want {
			t.Errorf("%q gives %v", args, err)
		}
	}
}

func TestNothingFallsThrough(t *testing.T) {
	one := cloudsFile(cloudsAt("file", ""))
	check(t, map[string]example{
		"unknown cloud":       {host{"cloud: aa", ofFront, openrc, one}, `unknown cloud "aa"; did you mean "a"?`},
		"unknown OS_CLOUD":    {host{"", "", openrc + "OS_CLOUD=production", one}, `OS_CLOUD: clouds.yaml: unknown cloud "production"; choose from a`},
		"half of the front's": {host{"", "username: u", openrc, one}, "found no auth_url, no password"},
		"no file":             {host{"cloud: a", "", openrc, nil}, "no clouds.yaml in ., xdg/openstack"},
		"no clouds key":       {host{args: "cloud: a", files: cloudsFile("a: {}")}, `under the key "clouds"`},
		"no auth":             {host{args: "cloud: a", files: cloudsFile("clouds: {a: }")}, "found no auth_url"},
		"auth as a list":      {host{args: "cloud: a", files: cloudsFile("clouds: {a: {auth: [x]}}")}, "auth is a list"},
		"broken file":         {host{"cloud: a", "", "", map[string]string{"clouds.yaml": "a: b: c", "clouds.yml": cloudsAt("file", "")}}, "clouds.yaml: line 1"},
		"two clouds":          {host{files: cloudsFile("clouds: {a: {}, b: {}}")}, "set cloud or OS_CLOUD to one of a, b"},
		"cloud as a list":     {host{"cloud: [a]", "", openrc, one}, "expected a name or a mapping, got a list"},
		"nothing":             {host{}, "there are none"},
	})
}

func TestFilesAreSearchedInTheClientsOrder(t *testing.T) {
	order := []string{
		"named.yaml", "clouds.yaml", "clouds.yml", "clouds.json", "xdg/openstack/clouds.yaml",
		"home/.config/openstack/clouds.yaml", "xdgs/openstack/clouds.yaml", "site/clouds.yaml",
	}
	examples := map[string]example{}
	for first, name := range order {
		files := map[string]string{}
		for _, path := range order[first:] {
			files[path] = string(value.JSON(mapping(t, cloudsAt("h/"+path, ""))))
		}
		examples[name] = example{host{"cloud: a", "", "OS_CLIENT_CONFIG_FILE=named.yaml", files}, "http://h/" + name + "/v3"}
	}
	check(t, examples)
}

func TestACloudIsBuiltFromItsParts(t *testing.T) {
	noPassword := "clouds: {a: {auth: {auth_url: 'http://file', username: u}}}"
	secure := "clouds: {a: {auth: {password: safe, username: }}}"
	vendor := func(cloud string) map[string]string {
		return map[string]string{
			"clouds.yaml":        "clouds: {a: {auth: {username: u, password: pw}, " + cloud + "}}",
			"clouds-public.yaml": "public-clouds: {acme: {auth: {auth_url: 'http://{region_name}.acme'}, regions: [n, s]}}",
		}
	}
	regions := cloudsFile(cloudsAt("file", "regions: [One, {name: Two, values: {auth: {project_name: two}}}]"))
	check(t, map[string]example{
		"secure.yaml":           {host{files: map[string]string{"clouds.yaml": noPassword, "site/secure.yml": secure}}, `user "u" in domain "default", secret "safe"`},
		"OS_CLIENT_SECURE_FILE": {host{env: "OS_CLIENT_SECURE_FILE=s", files: map[string]string{"clouds.yaml": noPassword, "s": secure}}, `secret "safe"`},
		"OS_PASSWORD":           {host{"cloud: a", "", "OS_PASSWORD=epw", cloudsFile(noPassword)}, `secret "epw"`},
		"another's OS_PASSWORD": {host{"cloud: a", "", openrc, cloudsFile(noPassword)}, "found no password"},
		"profile":               {host{files: vendor("profile: acme")}, "http://n.acme/v3"},
		"profile's region":      {host{args: "region_name: s", files: vendor("profile: acme")}, "http://s.acme/v3"},
		"built-in profile":      {host{files: vendor("profile: vexxhost")}, `unknown profile "vexxhost"; choose from acme (Tenon has no built-in`},
		"needless profile":      {host{files: cloudsFile(cloudsAt("file", "profile: vexxhost"))}, "http://file/v3"},
		"first region":          {host{files: regions}, `project "p", secret "pw", region "One"`},
		"region's values":       {host{args: "region_name: Two", files: regions}, `project "two" in domain "default", secret "pw", region "Two"`},
		"OS_REGION_NAME":        {host{env: "OS_CLOUD=a OS_REGION_NAME=Two", files: regions}, `region "Two"`},
		"unknown region":        {host{args: "region_name: two", files: regions}, `did you mean "Two"?`},
		"regions with commas":   {host{files: cloudsFile(cloudsAt("file", "region_name: 'A,B'"))}, `region "A"`},
		"anchors": {
			host{files: cloudsFile("base: &b {auth_url: 'http://file', password: 007}\nclouds: {a: {auth: {<<: *b, username: no}}}")},
			`user "no" in domain "default", secret "007"`,
		},
	})
}

func TestCredentials(t *testing.T) {
	inline := func(auth, more string) host {
		return host{args: "cloud: {auth: {auth_url: 'http://h', " + auth + "}, " + more + "}"}
	}
	const user = "username: u, password: pw, project_name: p, "
	const secret = "application_credential_secret: s, project_name: p, username: u, "
	check(t, map[string]example{
		"two domains":     {inline(user+"user_domain_name: corp, project_domain_id: d", ""), `"u" in domain "corp" for project "p" in domain "d"`},
		"user's only":     {inline(user+"user_domain_name: corp", ""), `"u" in domain "corp" for project "p" in domain "default"`},
		"one for both":    {inline(user+"domain_name: corp", ""), `"u" in domain "corp" for project "p" in domain "corp"`},
		"default_domain":  {inline(user+"user_domain_name: corp", "default_domain: d"), `"u" in domain "corp" for project "p" in domain "d"`},
		"IDs over names":  {inline(user+"user_id: i, project_id: j, user_domain_name: corp", ""), `as user "i" for project "j",`},
		"hyphens":         {inline("user-name: u, password: pw, project-name: p", ""), `"u" in domain "default" for project "p"`},
		"tenant":          {host{env: "OS_AUTH_URL=http://h OS_TOKEN=t OS_TENANT_NAME=old"}, `for project "old"`},
		"project, tenant": {inline(user+"tenant_name: old", ""), `for project "p"`},
		"beside auth":     {inline(user, "project_name: q, password: other"), `for project "q" in domain "default", secret "pw"`},
		"credential ID":   {inline(secret+"application_credential_id: i", ""), `with application credential "i", secret "s"`},
		"credential name": {inline(secret+"application_credential_name: n", ""), `credential "n" as user "u" in domain "default", secret "s"`},
		"name, no user":   {inline("application_credential_name: n, application_credential_secret: s", ""), "no username or user_id"},
		"auth_type picks": {inline(user+"token: t", "auth_type: v3token"), `with a token for project "p" in domain "default", secret "t"`},
		"another type":    {inline(user, "auth_type: v3totp"), `auth_type "v3totp" is not supported`},
		"number":          {inline("username: u, password: 0123", ""), "password was read as a number, not as text; put it in quotes"},
		"boolean":         {host{front: "password: yes"}, "password was read as a boolean"},
		"no scheme":       {host{env: "OS_AUTH_URL=h:5000 OS_TOKEN=t"}, "auth_url is not a valid URL"},
	})
}

func TestEveryFormOfAuthURLLeadsToV3(t *testing.T) {
	for _, ending := range []string{"", "/", "/v3", "/v3/", "/v2.0", "/v3.14", "/v3/auth/tokens", "/v3\r"} {
		if got := (settings{"auth_url": "https://h/identity" + ending}).authURL(); got != "https://h/identity/v3" {
			t.Errorf("%q gives %s", ending, got)
		}
	}
}

func TestSecretsAreHiddenEvenIfReadingFails(t *testing.T) {
	connection, env := host{
		args: "{cloud: a, auth: {token: from-option}}", env: "OS_PASSWORD=from-openrc",
		files: cloudsFile("clouds: {a: {profile: x, auth: {username: readable, password: from-file}}}"),
	}.setUp(t)
	if _, err := connection.Connect(t.Context(), env, "compute"); err == nil {
		t.Fatal("signed in with no auth_url")
	}
	if got := env.Secrets.Text("from-option from-openrc from-file readable"); got != "****** ****** ****** readable" {
		t.Error(got)
	}
}

func TestAnUnquotedPasswordIsReadAsTyped(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Fields("0 1 7 9 00 0x 0b 0o . e e+ _ - + :3 yes No true inf 2024-01-01 é ' \\ #")
	for range 3000 {
		typed := pieces[random.IntN(8)]
		for range random.IntN(4) {
			typed += pieces[random.IntN(len(pieces))]
		}
		content, err := value.ParseMapAsTyped([]byte("password: " + typed + " # comment\r\n"))
		if err != nil && strings.Contains(err.Error(), "quote the value") {
			continue
		}
		if got := content.Get("password"); got != typed {
			t.Fatalf("%s was read as %#v (%v)", typed, got, err)
		}
	}
}
