package auth

import (
	"strings"
	"testing"
)

func cloudWith(auth, more string) map[string]string {
	return cloudsFile("clouds: {a: {auth: {auth_url: 'http://h', " + auth + "}, " + more + "}}")
}

func TestWhatTheVariablesAdd(t *testing.T) {
	const (
		user     = "username: u, password: pw, "
		osCloud  = "OS_CLOUD=a "
		provider = "OS_AUTH_TYPE=v3oidcpassword OS_IDENTITY_PROVIDER=sso OS_PROTOCOL=openid OS_CLIENT_ID=c OS_DISCOVERY_ENDPOINT=http://d "
	)
	plain, whole := cloudWith(user, ""), cloudWith(user+"project_name: p", "")
	check(t, map[string]example{
		"project and domain":    {host{"cloud: a", "", "OS_PROJECT_NAME=q OS_DOMAIN_NAME=corp", plain}, `"u" in domain "default" for project "q" in domain "corp"`},
		"trust":                 {host{"", "", osCloud + "OS_TRUST_ID=t", plain}, `for trust "t"`},
		"trust and own project": {host{"", "", osCloud + "OS_TRUST_ID=t", whole}, `for project "p" in domain "default", `},
		"default domain":        {host{"", "", osCloud + "OS_DEFAULT_DOMAIN=d", whole}, `"u" in domain "d" for project "p" in domain "d"`},
		"cloud's own domain":    {host{"", "", osCloud + "OS_USER_DOMAIN_NAME=corp", cloudWith(user, "default_domain: d")}, `"u" in domain "d"`},
		"the task's token":      {host{"auth: {auth_url: 'http://h', token: t}", "", "OS_PROJECT_NAME=q", nil}, "with a token, "},
		"OS_CLOUD's token":      {host{"", "", osCloud + "OS_PROJECT_ID=q", cloudWith("token: t", "")}, `with a token for project "q"`},
		"a provider":            {host{"", "", osCloud + provider + "OS_PASSWORD=pw", cloudWith("username: u", "")}, `through identity provider "sso" as user "u"`},
		"Keystone's password":   {host{"", "", osCloud + provider, whole}, `/v3 as user "u"`},
		"another's provider":    {host{"", "", osCloud + provider + "OS_USERNAME=other", whole}, `/v3 as user "u"`},
		"a named cloud's type":  {host{"cloud: a", "", provider, whole}, `/v3 as user "u"`},
		"a type for a token":    {host{"", "", osCloud + "OS_AUTH_TYPE=token OS_TOKEN=t", whole}, `secret "pw"`},
		"a stray credential": {
			host{"", "", osCloud + "OS_APPLICATION_CREDENTIAL_ID=i OS_APPLICATION_CREDENTIAL_SECRET=s", cloudWith("username: u", "")},
			"found no password",
		},
		"another client's secret": {
			host{"cloud: a", "", "OS_CLIENT_ID=other OS_CLIENT_SECRET=s", cloudWith("client_id: c", "auth_type: v3oidcclientcredentials")},
			"found no client_secret",
		},
	})
}

func TestOnlyAVariableThatWouldMatterGetsAWarning(t *testing.T) {
	cloud := cloudWith("username: u, password: pw, project_name: p", "interface: internal")
	for variables, want := range map[string]string{
		"OS_AUTH_URL=http://h/v3/ OS_AUTH_TYPE=v3password OS_ENDPOINT_TYPE=internalURL OS_INSECURE=false": "",
		"OS_IDENTITY_API_VERSION=3 OS_DEFAULT_DOMAIN=default OS_REGION_NAME=R OS_TOKEN_CACHE=false":       "",
		"OS_AUTH_URL=http://other OS_USERNAME=u OS_CACERT=ca":                                             "OS_AUTH_URL, OS_CACERT.",
		"OS_COMPUTE_INTERFACE=public OS_COMPUTE_REGION_NAME=R":                                            "OS_COMPUTE_INTERFACE.",
		"OS_PROJECT_ID=i OS_INTERFACE=public OS_VERIFY=false":                                             "OS_INTERFACE, OS_PROJECT_ID, OS_VERIFY.",
	} {
		t.Run(variables, func(t *testing.T) {
			connection, env := host{env: "OS_CLOUD=a " + variables, files: cloud}.setUp(t)
			_, err := connection.resolve(t.Context(), env, "orchestration")
			if _, got, _ := strings.Cut(strings.Join(env.Warnings(), " "), "clouds.yaml: "); err != nil || got != want {
				t.Errorf("got %q, %v", env.Warnings(), err)
			}
		})
	}
}
