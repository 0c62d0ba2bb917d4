package secrettask

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
)

const (
	dockerConfigKey  = ".dockerconfigjson"
	dockerConfigType = "kubernetes.io/dockerconfigjson"
)

// registry is one item of the option docker_registry.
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

func (c *collector) addRegistries(registries []registry) error {
	if len(registries) == 0 {
		return errors.New("the list is empty")
	}
	auths := map[string]dockerAuth{}
	for _, r := range registries {
		password, err := c.asText("password", r.password.Value)
		if err != nil {
			return err
		} else if _, isListed := auths[r.server]; isListed {
			return fmt.Errorf("server %s is listed twice", r.server)
		}
		auth := r.username + ":" + password
		c.run.Secrets.AddForFront([]any{password, auth})
		auths[r.server] = dockerAuth{Username: r.username, Password: password, Email: r.email, Auth: []byte(auth)}
	}
	config, err := json.Marshal(dockerConfig{auths})
	if err != nil {
		return err
	}
	c.typeIfNew = dockerConfigType
	return c.add(dockerConfigKey, string(config))
}

// warnOfDroppedRegistries is for a task with append. All registries are in one key, so append does not keep the stored ones.
func warnOfDroppedRegistries(run *engine.Run, current *kubeapi.Object, kept []registry) {
	stored, _ := value.ParseMap([]byte(dataobject.DataOf(current)[dockerConfigKey])) // A damaged one names no registry.
	for _, server := range stored.Map("auths").Keys() {
		if !slices.ContainsFunc(kept, func(r registry) bool { return r.server == server }) {
			run.Warn("Registry %s is dropped, since append keeps only other keys; to keep it, give docker_registry as a list.", server)
		}
	}
}
