package heatstructureddeployment

import (
	"context"
	"slices"

	"tenon/shared/base/parallel"
	"tenon/shared/openstack/heat/heatapi"
)

// agentSettings is the part of a server's metadata that tells its agent where to fetch configs.
const agentSettings = "os-collect-config"

// server is what the cloud knows of one of the task's servers, if its id has the form of Nova's ids.
type server struct {
	label, id string
	isGone    bool
	// resource is nil unless the server was looked for in the project's stacks, and is in one.
	resource *heatapi.Resource
}

// checkServers warns of servers that cannot get the config. Heat accepts any id for one, so neither a
// warning nor a failure to look stops the task.
func (t *task) checkServers(ctx context.Context, willWrite bool) {
	var servers []*server
	for _, label := range t.serverIDs.Keys() {
		if id := t.serverIDs.Text(label); heatapi.IsID(id) {
			servers = append(servers, &server{label: label, id: id})
		} else if heatapi.LooksLikeID(id) {
			t.run.Warn("Server %s (%s) gets no config if it is a Nova server, because Nova writes an id in lower case and with dashes. Write the id in that form.", id, label)
		}
	}
	err := parallel.Each(ctx, servers, func(ctx context.Context, _ int, s *server) (err error) {
		s.isGone, err = t.connection.ServerIsGone(ctx, s.id)
		return err
	})
	// Searching the stacks is slow, so an unchanged run does it only for a server that Nova lacks.
	servers = slices.DeleteFunc(servers, func(s *server) bool { return !willWrite && !s.isGone })
	if err == nil && len(servers) > 0 {
		err = t.findResources(ctx, servers)
	}
	for i := 0; err == nil && i < len(servers); i++ {
		err = t.warnOf(ctx, servers[i])
	}
	if err != nil {
		t.run.Warn("The servers could not be looked up, so some may never get the config: %v", err)
	}
}

// findResources looks through the project's stacks, because neither Heat nor Nova says which one made a server.
func (t *task) findResources(ctx context.Context, servers []*server) error {
	stacks, err := t.client.List(ctx, heatapi.Filter{ProjectID: t.client.ProjectID(), WithHidden: true})
	if err != nil {
		return err
	}
	stacks = slices.DeleteFunc(stacks, func(stack *heatapi.Stack) bool { return slices.Contains(stack.Tags, tag) })
	listed := make([][]heatapi.Resource, len(stacks))
	err = parallel.Each(ctx, stacks, func(ctx context.Context, i int, stack *heatapi.Stack) (err error) {
		if listed[i], err = t.client.Resources(ctx, stack.Ref); heatapi.IsNotFound(err) { // It was deleted after it was listed.
			return nil
		}
		return err
	})
	byID := map[string]*heatapi.Resource{}
	for _, resource := range slices.Concat(listed...) {
		byID[resource.PhysicalID] = &resource
	}
	for _, s := range servers {
		s.resource = byID[s.id]
	}
	return err
}

func (t *task) warnOf(ctx context.Context, s *server) error {
	// Heat's DeployedServer stands for a machine that Nova does not know.
	if s.isGone && (s.resource == nil || s.resource.Type == "OS::Nova::Server") {
		t.run.Warn("Nova has no server %s (%s). If it was deleted or replaced, nothing gets this config: give the new server's id.", s.id, s.label)
		return nil
	}
	if s.resource == nil {
		return nil
	}
	metadata, err := t.client.ResourceMetadata(ctx, *s.resource)
	if err == nil && !metadata.Has(agentSettings) {
		t.run.Warn("Server %s (%s) can never get the config, because stack %s made it without user_data_format: SOFTWARE_CONFIG.",
			s.id, s.label, s.resource.Stack().Name)
	}
	return err
}
