package ocsecret

import (
	"encoding/json"

	"tenon/shared/base/option"
)

const (
	dockerConfigKey  = ".dockerconfigjson"
	dockerConfigType = "kubernetes.io/dockerconfigjson"
)

// registry is the option docker_registry.
type registry struct {
	server, username, email string
	password                option.Verbatim
}

func (r *registry) Options() option.Set {
	return option.Set{
		{Name: "server", Into: &r.server, Required: true, Help: "The registry's host."},
		{Name: "username", Aliases: []string{"user"}, Into: &r.username, Required: true, Help: "The user."},
		{Name: "password", Into: &r.password, Required: true, Secret: true, Help: "The password or token."},
		{Name: "email", Into: &r.email, Help: "The user's address."},
	}
}

// dockerConfig is the content of .dockerconfigjson.
type dockerConfig struct {
	Auths map[string]dockerAuth `json:"auths"`
}

// dockerAuth has its fields in kubectl's order, so that the same credentials give the same bytes.
type dockerAuth struct {
	Username string `json:"username"`
	Password string `json:"password"`
	Email    string `json:"email,omitempty"`
	Auth     []byte `json:"auth"`
}

func (c *collector) addRegistry(r *registry) error {
	password, err := c.asText("password", r.password.Value)
	if err != nil {
		return err
	}
	auth := r.username + ":" + password
	c.run.Secrets.Add(auth)
	config, err := json.Marshal(dockerConfig{Auths: map[string]dockerAuth{
		r.server: {Username: r.username, Password: password, Email: r.email, Auth: []byte(auth)},
	}})
	if err != nil {
		return err
	}
	c.typeIfNew = dockerConfigType
	return c.add(dockerConfigKey, string(config))
}
