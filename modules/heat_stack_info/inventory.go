package heatstackinfo

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/heatapi"
)

var inventory = module.Lookup{
	Name: "heat", Summary: "The servers of OpenStack Heat stacks", New: newInventoryTask,
	Description: "Gives the servers of the stacks that match every filter, at every depth, in the groups `stack_STACK`, " +
		"`group_STACK_PATH` and `tag_TAG`. Each host has `ansible_host` and the mapping `heat`. The file's name must end in `heat.yaml` or `heat.yml`.",
	Example: "plugin: tenon.cloud.heat\ncloud: lab\ntags: [production]\nkeyed_groups:\n  - {key: heat.zone, prefix: zone}\n",
}

// inventoryTask returns a list of hosts, each with its `name`, `groups` and `variables`.
type inventoryTask struct {
	selection
	hostnames, address, network string
}

func newInventoryTask() engine.Task {
	return &inventoryTask{selection: selection{connection: new(connection)}}
}

func (t *inventoryTask) Options() option.Set {
	return slices.Concat(t.options().Only("name", "tags"), option.Set{
		{
			Name: "hostnames", Into: &t.hostnames, Default: "name", Choices: []string{"name", "path", "id"},
			Help: "What names a host: its server's name, its stack and path as in `web.workers.0`, or its id. Servers of one name go by their paths.",
		},
		{
			Name: "address", Into: &t.address, Default: "floating", Choices: []string{"floating", "fixed"},
			Help: "Which kind of address `ansible_host` prefers.",
		},
		{Name: "network", Into: &t.network, Help: "The name of the network whose address `ansible_host` prefers."},
	}, t.connection.Options())
}

func (t *inventoryTask) Prepare(ctx context.Context, run *engine.Run) (err error) {
	t.client, err = t.connection.Connect(ctx, run.Env)
	return err
}

func (t *inventoryTask) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, err error) {
	t.name = cmp.Or(t.name, "*") // An administrator's list would have other projects' stacks too.
	stacks, err := t.matching(ctx)
	if err != nil {
		return plan, err
	}
	servers := map[string]*value.Map{}
	if len(stacks) > 0 {
		listed, err := t.connection.Cloud().List(ctx, cloudapi.Servers, nil)
		if err != nil {
			return plan, err
		}
		for _, server := range listed {
			servers[server.Text("id")] = server
		}
	}
	found := make([][]host, len(stacks))
	err = parallel.Each(ctx, stacks, func(ctx context.Context, i int, stack *heatapi.Stack) error {
		resources, err := t.client.Resources(ctx, stack.Ref)
		if heatapi.IsNotFound(err) { // It was deleted after it was listed.
			return nil
		}
		found[i] = hostsOf(stack, resources, servers, run)
		return err
	})
	run.Return(module.LookupKey, mask.Verbatim{Value: t.describe(slices.Concat(found...))})
	return engine.Plan{NotFound: len(stacks) == 0}, err
}

func (t *inventoryTask) describe(hosts []host) []any {
	slices.SortFunc(hosts, func(a, b host) int { return strings.Compare(a.fullPath(), b.fullPath()) })
	names, uses := make([]string, len(hosts)), map[string]int{}
	for i, h := range hosts {
		chosen := map[string]string{"name": h.server.Text("name"), "path": h.fullPath(), "id": h.server.Text("id")}[t.hostnames]
		names[i] = notInHostName().ReplaceAllString(chosen, "_")
		uses[names[i]]++
	}
	described := []any{}
	for i, h := range hosts {
		if uses[names[i]] > 1 || reservedName().MatchString(names[i]) {
			names[i] = notInHostName().ReplaceAllString(h.fullPath(), "_")
		}
		described = append(described, value.MapOf("name", names[i], "groups", value.ListOf(h.groupNames()), "variables", t.variables(h)))
	}
	return described
}

func (t *inventoryTask) variables(h host) *value.Map {
	var addresses []*value.Map
	for _, network := range h.server.Map("addresses").Keys() {
		for _, a := range h.server.Map("addresses").Maps(network) {
			addresses = append(addresses, value.MapOf("address", a.Get("addr"), "network", network, "type", a.Get("OS-EXT-IPS:type"), "version", a.Get("version")))
		}
	}
	variables := value.MapOf("heat", value.MapOf(
		"stack", h.stack.Name, "stack_id", h.stack.ID, "path", h.path, "groups", value.ListOf(h.groups), "tags", value.ListOf(h.tags()),
		"id", h.server.Get("id"), "name", h.server.Get("name"), "status", h.server.Get("status"), "addresses", value.ListOf(addresses),
		"zone", h.server.Get("OS-EXT-AZ:availability_zone"), "flavor", h.server.Map("flavor").Get("original_name"), "metadata", h.server.Get("metadata"),
	))
	if len(addresses) > 0 {
		variables.Set("ansible_host", slices.MinFunc(addresses, func(a, b *value.Map) int { return t.rank(a) - t.rank(b) }).Get("address"))
	}
	return variables
}

// rank is lowest for the best address: the network counts most, then the kind, and then being IPv4.
func (t *inventoryTask) rank(address *value.Map) (rank int) {
	for _, isPreferred := range []bool{address.Get("network") == t.network, address.Get("type") == t.address, address.Get("version") == value.Int(4)} {
		rank *= 2
		if !isPreferred {
			rank++
		}
	}
	return rank
}
