package saharaapi

import (
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/value"
)

// Kind is a kind of object, as messages name it.
type Kind string

// The kinds.
const (
	NodeGroupTemplate Kind = "node group template"
	ClusterTemplate   Kind = "cluster template"
	clusterKind       Kind = "cluster"
)

func (k Kind) path() string { return "/" + strings.ReplaceAll(string(k), " ", "-") + "s" }

func (k Kind) key() string { return strings.ReplaceAll(string(k), " ", "_") }

// Ref identifies a template or a cluster.
type Ref struct {
	Kind     Kind
	ID, Name string
}

func decodeRef(kind Kind, fields *value.Map) Ref {
	return Ref{Kind: kind, ID: fields.Text("id"), Name: fields.Text("name")}
}

// String names the object for a message: "cluster template small".
func (r Ref) String() string { return string(r.Kind) + " " + r.Name }

func (r Ref) path() string { return r.Kind.path() + "/" + r.ID }

// Template is a node group template or a cluster template.
type Template struct {
	Ref
	ProjectID, Description string
	Plugin, PluginVersion  string
	Public, Protected      bool
	// NodeGroups is empty in a node group template.
	NodeGroups NodeGroups

	Raw *value.Map
}

func decodeTemplate(kind Kind, fields *value.Map) *Template {
	fields = withV2Names(fields)
	return &Template{
		Ref:           decodeRef(kind, fields),
		ProjectID:     fields.Text("project_id"),
		Description:   fields.Text("description"),
		Plugin:        fields.Text("plugin_name"),
		PluginVersion: fields.Text("plugin_version"),
		Public:        fields.Get("is_public") == true,
		Protected:     fields.Get("is_protected") == true,
		NodeGroups:    DecodeNodeGroups(fields.Maps("node_groups")),
		Raw:           fields,
	}
}

// Templates is a list of templates of one kind.
type Templates []*Template

// ByID returns the template that has an id, or nil.
func (ts Templates) ByID(id string) *Template {
	return ts.find(func(t *Template) bool { return t.ID == id })
}

func (ts Templates) find(matches func(*Template) bool) *Template {
	if i := slices.IndexFunc(ts, matches); i >= 0 {
		return ts[i]
	}
	return nil
}

// Cluster is a cluster, as far as it refers to templates.
type Cluster struct {
	Ref
	// TemplateID is the cluster template that it was made from, or "".
	TemplateID string
	NodeGroups NodeGroups
}

func decodeCluster(kind Kind, fields *value.Map) *Cluster {
	return &Cluster{
		Ref:        decodeRef(kind, fields),
		TemplateID: fields.Text("cluster_template_id"),
		NodeGroups: DecodeNodeGroups(fields.Maps("node_groups")),
	}
}

// NodeGroup is a group of servers in a cluster or a cluster template.
type NodeGroup struct {
	Name  string
	Count int
	// TemplateID is the group's node group template, or "" if it has none.
	TemplateID string

	// Raw is the whole group. In a reply it has every field, including those that Sahara copied from
	// the template. In a request it has only those that override the template's.
	Raw *value.Map
}

// NewNodeGroup returns a group for a request.
func NewNodeGroup(name string, count int, templateID string, overrides *value.Map) NodeGroup {
	fields := value.MapOf("name", name, "count", value.Int(count))
	fields.SetIf(templateID != "", "node_group_template_id", templateID)
	fields.Update(overrides)
	return NodeGroup{Name: name, Count: count, TemplateID: templateID, Raw: fields}
}

// NodeGroups is the groups of a cluster or a cluster template.
type NodeGroups []NodeGroup

// DecodeNodeGroups reads groups in the form that requests and replies have.
func DecodeNodeGroups(objects []*value.Map) NodeGroups {
	groups := make(NodeGroups, len(objects))
	for i, fields := range objects {
		number, _ := fields.Get("count").(value.Number)
		count, _ := strconv.Atoi(string(number)) // Sahara's schema requires an integer.
		groups[i] = NodeGroup{Name: fields.Text("name"), Count: count, TemplateID: fields.Text("node_group_template_id"), Raw: fields}
	}
	return groups
}

// Encode returns the groups as a request has them.
func (gs NodeGroups) Encode() []any {
	list := make([]any, len(gs))
	for i, group := range gs {
		list[i] = group.Raw
	}
	return list
}

// Use tells whether any of the groups is made from a node group template.
func (gs NodeGroups) Use(templateID string) bool {
	return slices.ContainsFunc(gs, func(group NodeGroup) bool { return group.TemplateID == templateID })
}
