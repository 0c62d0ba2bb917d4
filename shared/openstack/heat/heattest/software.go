package heattest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
)

type deployment struct {
	configID, status, reason string
	outputs                  *value.Map
}

// AddConfig stores a software config from a request's body in YAML, and returns its id. The key
// project stands for what an administrator sees in the list.
func (h *Heat) AddConfig(body string) string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.addConfig(valuetest.Map(body)).Text("id")
}

// ConfigIDs lists the software configs, oldest first.
func (h *Heat) ConfigIDs() (ids []string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, config := range h.configs {
		ids = append(ids, config.Text("id"))
	}
	return ids
}

// UseConfig adds a software deployment that uses a config.
func (h *Heat) UseConfig(id string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.deployments[h.newID()] = &deployment{configID: id, status: "COMPLETE"}
}

// Answer sets what a server sends back from now on, in YAML. With "", as at first, it does not answer.
func (h *Heat) Answer(server, outputs string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	delete(h.answers, server)
	if outputs != "" {
		h.answers[server] = valuetest.Map(outputs)
	}
}

// deploy returns the state that a deployment's resource reaches, and the reason if it fails.
func (h *Heat) deploy(r *resource, properties *value.Map) (state, reason string) {
	if r.physicalID == "" && !slices.Contains(properties.List("actions"), "CREATE") {
		return "COMPLETE", ""
	}
	if r.physicalID == "" {
		r.physicalID = h.newID()
		h.deployments[r.physicalID] = new(deployment)
	}
	d, answer := h.deployments[r.physicalID], h.answers[properties.Text("server")]
	d.outputs = cmp.Or(answer, d.outputs)
	switch code := answer.Get("deploy_status_code"); {
	case answer == nil:
		d.status, d.reason = "IN_PROGRESS", "Deploy data available"
	case code == value.Int(0):
		d.status, d.reason = "COMPLETE", "Outputs received"
	default:
		d.status, d.reason = "FAILED", fmt.Sprint("deploy_status_code : Deployment exited with non-zero status code: ", code)
		reason = fmt.Sprintf("Error: resources.%s: Deployment to server failed: %s", r.name, d.reason)
	}
	return d.status, reason
}

func (h *Heat) addConfig(body *value.Map) *value.Map {
	config := value.MapOf("id", h.newID(), "group", "Heat::Ungrouped", "inputs", []any{}, "outputs", []any{}, "options", value.MapOf())
	config.Update(body)
	h.configs = append(h.configs, config)
	return config
}

func (h *Heat) configIndex(id string) int {
	return slices.IndexFunc(h.configs, func(config *value.Map) bool { return config.Text("id") == id })
}

func (h *Heat) routeSoftware() {
	h.route("GET /software_configs", h.listConfigs)
	h.route("GET /software_configs/{id}", h.showOrDeleteConfig)
	h.route("DELETE /software_configs/{id}", h.showOrDeleteConfig)
	h.route("POST /software_configs", func(_ *http.Request, body *value.Map) reply { return ok("software_config", h.addConfig(body)) })
	h.route("GET /software_deployments", h.listDeployments)
	h.route("GET /software_deployments/{id}", h.showDeployment)
}

// listConfigs lists the newest first, and starts from the top if the marker does not exist.
func (h *Heat) listConfigs(r *http.Request, _ *value.Map) reply {
	configs, listed := h.configs, []any{}
	if marker := h.configIndex(r.URL.Query().Get("marker")); marker >= 0 {
		configs = configs[:marker]
	}
	for _, config := range slices.Backward(configs) {
		summary := value.MapOf("id", config.Get("id"), "name", config.Get("name"))
		summary.SetIf(config.Has("project"), "project", config.Get("project"))
		listed = append(listed, summary)
	}
	return ok("software_configs", limited(listed, r))
}

func (h *Heat) showOrDeleteConfig(r *http.Request, _ *value.Map) reply {
	id := r.PathValue("id")
	i := h.configIndex(id)
	if i < 0 {
		return refusal(http.StatusNotFound, "NotFound", "Software config with id %s not found", id)
	}
	if r.Method == http.MethodGet {
		return ok("software_config", h.configs[i])
	}
	h.configs = slices.Delete(h.configs, i, i+1)
	return reply{status: http.StatusNoContent}
}

func (d *deployment) shown() *value.Map {
	return value.MapOf("config_id", d.configID, "status", d.status, "status_reason", d.reason, "output_values", d.outputs)
}

func (h *Heat) listDeployments(*http.Request, *value.Map) reply {
	listed := []any{}
	for _, d := range h.deployments {
		listed = append(listed, d.shown())
	}
	return ok("software_deployments", listed)
}

func (h *Heat) showDeployment(r *http.Request, _ *value.Map) reply {
	d, found := h.deployments[r.PathValue("id")]
	if !found {
		return refusal(http.StatusNotFound, "NotFound", "Deployment with id %s not found", r.PathValue("id"))
	}
	return ok("software_deployment", d.shown())
}
