package heatstructureddeployment

import (
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heattest"
)

// specFor returns the spec and the secrets of app, with some of its arguments replaced.
func specFor(t *testing.T, args string) (spec, *value.Map) {
	t.Helper()
	o, env := &options{connection: cloud{new(heattest.Heat)}}, heattest.Env()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(o.Options().Bind(valuetest.Map(app, args), env.Secrets))
	servers, err := o.serversByLabel()
	check(err)
	config, err := o.config.Load(t.Context(), env.Files)
	check(err)
	s, secrets, err := newSpec(o, servers, config)
	check(err)
	return s, secrets
}

func TestStoredSpecHoldsNoSecret(t *testing.T) {
	s, secrets := specFor(t, `{servers: [y, x, z], batch_size: 2, input_values: {port: 80, token: t}, secret_inputs: [token, key],
		config: {config: {}, inputs: [{name: key, default: k}]}}`)
	inputs := s.stackInputs(secrets)
	valuetest.Equal(t, inputs.Environment.Get("parameters"), `{"secret:key": {key: k}, "secret:token": {token: t}, spec: {
		group: "Heat::Ungrouped", config: {}, inputs: [{name: key, type: String}], outputs: [], options: {},
		input_values: {port: 80}, secret_inputs: [key, token], input_key: get_input, input_values_validate: LAX,
		actions: [CREATE, UPDATE], signal_transport: null, servers: {x: x, y: y, z: z}, batches: [[y, x], [z]], batch_pause: 0.0}}`)
	valuetest.Equal(t, valuetest.At(inputs.Top.Template, "parameters.@values.#.hidden"), "[true, true]")
}

func TestEachBatchDependsOnTheOneBefore(t *testing.T) {
	s, _ := specFor(t, "{servers: [a, b, c], batch_size: 2, batch_pause: 1}")
	s.Set("round", value.Int(3))
	dependencies := value.MapOf()
	resources := s.resources(nil)
	for _, name := range resources.Keys() {
		dependencies.SetIf(resources.Map(name).Has("depends_on"), name, resources.Map(name).Get("depends_on"))
	}
	valuetest.Equal(t, dependencies, `{server-a: [turn-server-a], server-b: [turn-server-b],
		pause-3-1: [server-a, server-b], turn-server-c: [pause-3-1], server-c: [turn-server-c]}`)
}

func TestResourceName(t *testing.T) {
	for label, want := range map[string]string{
		"web-1.a":               "server-web-1.a",
		"a/b":                   "server-a_b-c14cddc033f6",
		strings.Repeat("x", 65): "server-" + strings.Repeat("x", 40) + "-9537c5fdf120",
	} {
		valuetest.Equal(t, resourceName(label), want)
	}
}

func TestConfigThatAServerGets(t *testing.T) {
	for args, want := range map[string]string{
		"config: {config: {k: [{get_input: port}, {get_input: deploy_server_id}, {get_input: none}]}}": "{k: [80, id-a, null]}",
		"config: {config: {k: {get_input: n}}, inputs: [{name: n, type: Number}]}":                     "{k: 0}",
		"config: {config: {get_input: port, other: 1}}":                                                "{get_input: port, other: 1}",
		"config: {config: {get_input: none}}":                                                          "{}",
		"{config: {config: {a: {in: port}, b: {get_input: port}}}, input_key: in}":                     "{a: 80, b: {get_input: port}}",
		"{config: {config: {k: {get_input: deploy_queue_id}}}, signal_transport: ZAQAR_SIGNAL}":        "{k: (known at run time)}",
		"{config: {config: {k: {get_input: deploy_queue_id}}}, signal_transport: CFN_SIGNAL}":          "{k: null}",
	} {
		s, _ := specFor(t, args)
		config, _ := s.derive(s.inputsOf("a", nil))
		valuetest.Equal(t, config, want)
	}
}
