package heatstackinfo

import (
	"slices"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

var (
	groupType      = lazy.Regexp(`(Resource|AutoScaling|Instance)Group$|ResourceChain$`)
	notInGroupName = lazy.Regexp(`\W`)
	notInHostName  = lazy.Regexp(`[^\w.-]`)
	// reservedName matches what Ansible takes for the controller, or for a group.
	reservedName = lazy.Regexp(`^(localhost|127\.0\.0\.1|all|ungrouped|(stack|group|tag)_\w*|)$`)
)

// host is a server, and its place in a stack.
type host struct {
	server *value.Map
	stack  *heatapi.Stack
	path   string
	// groups has the paths of the groups that it is in, at any depth.
	groups []string
}

// hostsOf recognises a server by its id in Nova, and not by its type, since the registry may map any type to a server.
func hostsOf(stack *heatapi.Stack, resources []heatapi.Resource, servers map[string]*value.Map, run *engine.Run) (hosts []host) {
	paths := heatapi.NewPaths(stack.Ref, resources)
	var groups []string
	for _, r := range resources {
		if r.NestedStackID != "" && groupType().MatchString(r.Type) {
			groups = append(groups, paths.Of(r))
		}
	}
	for _, r := range resources {
		h := host{server: servers[r.PhysicalID], stack: stack, path: paths.Of(r)}
		h.groups = slices.DeleteFunc(value.Distinct(groups), func(group string) bool { return !strings.HasPrefix(h.path, group+"/") })
		if h.server != nil {
			hosts = append(hosts, h)
		} else if r.Type == "OS::Nova::Server" && r.PhysicalID != "" && !strings.HasPrefix(r.Status, "DELETE_") {
			run.Warn("Nova does not list server %s of stack %s, so the inventory leaves it out.", h.path, stack.Name)
		}
	}
	return hosts
}

func (h host) fullPath() string { return h.stack.Name + "." + strings.ReplaceAll(h.path, "/", ".") }

func (h host) tags() []string {
	return value.Distinct(slices.Concat(h.stack.Tags, value.Only[string](h.server.List("tags"))))
}

func (h host) groupNames() []string {
	names := []string{"stack_" + h.stack.Name}
	for _, group := range h.groups {
		names = append(names, "group_"+h.stack.Name+"_"+group)
	}
	for _, tag := range h.tags() {
		names = append(names, "tag_"+tag)
	}
	for i, name := range names {
		names[i] = notInGroupName().ReplaceAllString(name, "_")
	}
	return names
}
