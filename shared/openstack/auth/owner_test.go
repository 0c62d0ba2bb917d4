package auth

import "testing"

func TestASecretIsLentOnlyToItsOwner(t *testing.T) {
	const sso = "identity_provider: sso, protocol: openid, client_id: c, discovery_endpoint: 'http://d'"
	clouds := cloudsFile(`clouds:
  alice: {auth: {auth_url: 'http://h', username: alice}}
  twin: {auth: {auth_url: 'http://h/v3', username: alice}}
  bob: {auth: {auth_url: 'http://h', username: bob}}
  far: {auth: {auth_url: 'http://far', username: alice}}
  corp: {auth: {auth_url: 'http://h', username: alice, user_domain_name: corp}}
  id: {auth: {auth_url: 'http://h', user_id: i}}
  token: {auth_type: token, auth: {auth_url: 'http://h', username: alice}}
  app: {auth: {auth_url: 'http://h', application_credential_id: i}}
  regional: {regions: [n, s], auth: {auth_url: 'http://{region_name}.h', username: alice}}
  ada: {auth_type: v3oidcpassword, auth: {auth_url: 'http://h', username: ada, ` + sso + `}}
  local: {auth: {auth_url: 'http://h', username: ada}}`)
	const (
		lent        = `secret "s"`
		anotherUser = "seem to be for another user"
		credential  = "OS_AUTH_TYPE=v3applicationcredential OS_APPLICATION_CREDENTIAL_ID=j OS_APPLICATION_CREDENTIAL_SECRET=s"
	)
	examples := map[string]example{}
	for _, e := range [][3]string{
		{"cloud: alice", "OS_TOKEN=s", "not used: OS_TOKEN, because the variables " + anotherUser},
		{"", "OS_CLOUD=alice OS_AUTH_TYPE=token OS_TOKEN=s", anotherUser},
		{"cloud: alice", credential, anotherUser},
		{"cloud: app", credential, anotherUser},
		{"cloud: app", "OS_USERNAME=bob OS_PASSWORD=s", anotherUser},
		{"cloud: alice", "OS_AUTH_TYPE=v3oidcclientcredentials OS_CLIENT_ID=c OS_CLIENT_SECRET=s", anotherUser},
		{"cloud: far", "OS_CLOUD=alice OS_PASSWORD=s", "not used: OS_PASSWORD, because the variables, with OS_CLOUD, seem to be for another Keystone"},
		{"cloud: bob", "OS_CLOUD=alice OS_PASSWORD=s", anotherUser},
		{"auth: {username: bob}", "OS_CLOUD=alice OS_PASSWORD=s", anotherUser},
		{"cloud: corp", "OS_USERNAME=alice OS_USER_DOMAIN_NAME=other OS_PASSWORD=s", anotherUser},
		{"cloud: id", "OS_USERNAME=bob OS_TOKEN=s", anotherUser},
		{"cloud: id", "OS_USERNAME=bob OS_PASSWORD=s", lent},
		{"cloud: ada", "OS_USERNAME=alice OS_PASSWORD=s", anotherUser},
		{"cloud: ada", "OS_AUTH_TYPE=password OS_USERNAME=ada OS_PASSWORD=s", anotherUser},
		{"cloud: local", "OS_CLOUD=ada OS_PASSWORD=s", anotherUser},
		{"cloud: twin", "OS_CLOUD=alice OS_PASSWORD=s", lent},
		{"cloud: alice", "OS_CLOUD=missing OS_PASSWORD=s", lent},
		{"cloud: alice", "OS_USERNAME=alice OS_TOKEN=s", lent},
		{"cloud: alice", "OS_PASSWORD=s OS_TOKEN=t OS_AUTH_TYPE=token", lent},
		{"cloud: token", "OS_TOKEN=s", lent},
		{"cloud: app", "OS_USERNAME=bob OS_PASSWORD=pw OS_APPLICATION_CREDENTIAL_SECRET=s", lent},
		{"{cloud: regional, region_name: s}", "OS_CLOUD=regional OS_PASSWORD=s", lent},
	} {
		examples[e[0]+" "+e[1]] = example{host{args: e[0], env: e[1], files: clouds}, e[2]}
	}
	check(t, examples)
}
