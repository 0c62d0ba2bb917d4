package heatstructureddeployment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/softwareconfig"
)

const unknown = "(known at run time)"

var heatCredentials = []string{
	"deploy_auth_url", "deploy_username", "deploy_user_id", "deploy_password", "deploy_project_id", "deploy_region_name",
}

// signalInputs lists the inputs that Heat adds for each way of answering.
var signalInputs = map[string][]string{
	"CFN_SIGNAL":      {"deploy_signal_id", "deploy_signal_verb"},
	"TEMP_URL_SIGNAL": {"deploy_signal_id", "deploy_signal_verb"},
	"HEAT_SIGNAL":     heatCredentials,
	"ZAQAR_SIGNAL":    append([]string{"deploy_queue_id"}, heatCredentials...),
}

// inputsOf returns the inputs that a server gets. Secret inputs take their values from shownSecrets.
func (s spec) inputsOf(label string, shownSecrets *value.Map) *value.Map {
	inputs := value.MapOf()
	for _, input := range s.Maps("inputs") {
		inputs.Set(input.Text("name"), softwareconfig.DefaultOf(input))
	}
	inputs.Update(s.Map("input_values"))
	inputs.Update(shownSecrets)

	transport := s.Text("signal_transport")
	inputs.Update(value.MapOf(
		"deploy_server_id", s.Map("servers").Get(label),
		"deploy_resource_name", resourceName(label),
		"deploy_signal_transport", cmp.Or(transport, unknown),
		"deploy_action", unknown,
		"deploy_stack_id", unknown,
	))
	for candidate, names := range signalInputs {
		for _, name := range names {
			if transport == candidate || transport == "" {
				inputs.Set(name, unknown)
			}
		}
	}
	return inputs
}

// derive returns the config that Heat makes for a server, and the inputs that the config uses but does not have.
func (s spec) derive(inputs *value.Map) (config any, missing []string) {
	key := s.Text("input_key")
	var substitute func(v any) any
	substitute = func(v any) any {
		call, _ := v.(*value.Map)
		name, isInput := call.Get(key).(string)
		if !isInput || call.Len() != 1 {
			return value.Rebuild(v, substitute)
		}
		if !inputs.Has(name) && !slices.Contains(missing, name) {
			missing = append(missing, name)
		}
		return inputs.Get(name)
	}
	config = substitute(s.Get("config"))
	// If the whole config is one get_input, and its value is false to Python, Heat sends an empty config.
	if slices.Contains([]string{"null", "false", "0", "0.0", "-0.0", `""`, "[]"}, string(value.JSON(config))) {
		config = value.MapOf()
	}
	return config, missing
}

// checkStrict names every input that Heat would miss. They are the same for every server.
func (s spec) checkStrict(secrets *value.Map) error {
	if _, missing := s.derive(s.inputsOf("", secrets)); missing != nil && s.Text("input_values_validate") == "STRICT" {
		return fmt.Errorf("the config uses inputs that are neither declared nor given: %s; add them to input_values", strings.Join(missing, ", "))
	}
	return nil
}
