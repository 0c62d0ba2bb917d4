package cloudapi

import (
	"context"
	"net/url"
	"strings"

	"tenon/shared/openstack/auth"
)

// Collection is the objects of one kind.
type Collection struct {
	// Noun names one of them in a message.
	Noun    string
	Service Service
	// Version is the microversion that it needs, or "".
	Version string
	// Path is the collection's address, and ListPath that of its list, or "" if it cannot be listed.
	Path, ListPath string
	// Key is where a request or a reply has one object, and ListKey where a reply has a list.
	Key, ListKey string
	// Batch is how many values of one field a list can be filtered by. With 0, it is read whole.
	Batch int
}

// queens is a microversion of Nova that shows tags and a flavor's name, and can attach any volume.
const queens = "2.60"

// The collections.
var (
	Servers = Collection{
		Noun: "server", Service: Nova, Version: queens, Path: "servers", ListPath: "servers/detail", Key: "server", ListKey: "servers",
	}
	Flavors      = Collection{Noun: "flavor", Service: Nova, Path: "flavors", ListPath: "flavors", Key: "flavor", ListKey: "flavors"}
	KeyPairs     = Collection{Noun: "key pair", Service: Nova, Version: queens, Path: "os-keypairs", Key: "keypair"}
	ServerGroups = Collection{
		Noun: "server group", Service: Nova, Path: "os-server-groups", ListPath: "os-server-groups", Key: "server_group", ListKey: "server_groups",
	}

	Images = Collection{Noun: "image", Service: Glance, Path: "images", ListPath: "images", ListKey: "images", Batch: 1}

	Volumes     = Collection{Noun: "volume", Service: Cinder, Path: "volumes", ListPath: "volumes/detail", Key: "volume", ListKey: "volumes"}
	VolumeTypes = Collection{Noun: "volume type", Service: Cinder, Path: "types", ListPath: "types", Key: "volume_type", ListKey: "volume_types"}

	Networks       = ofNeutron("network")
	Subnets        = ofNeutron("subnet")
	SubnetPools    = ofNeutron("subnetpool")
	Ports          = ofNeutron("port")
	Routers        = ofNeutron("router")
	FloatingIPs    = ofNeutron("floatingip")
	SecurityGroups = ofNeutron("security_group")
	Rules          = ofNeutron("security_group_rule")
	DefaultRules   = ofNeutron("default_security_group_rule")
)

// ofNeutron describes one of Neutron's collections. A batch of 100 ids keeps an address under the usual limit of 8 KiB.
func ofNeutron(key string) Collection {
	path := strings.ReplaceAll(key, "_", "-") + "s"
	return Collection{Noun: strings.ReplaceAll(key, "_", " "), Service: Neutron, Path: path, ListPath: path, Key: key, ListKey: key + "s", Batch: 100}
}

// AttachmentsOf is a server's attachments, each of which has its volume's id.
func AttachmentsOf(serverID string) Collection {
	path := Servers.Address(serverID, "os-volume_attachments")
	return Collection{Noun: "volume attachment", Service: Nova, Version: queens, Path: path, Key: "volumeAttachment"}
}

// ActionsOf is what was done to a server, newest first.
func ActionsOf(serverID string) Collection {
	return Collection{Noun: "server action", Service: Nova, ListPath: Servers.Address(serverID, "os-instance-actions"), ListKey: "instanceActions"}
}

// Address is the path of an object, or of a part of one.
func (c Collection) Address(parts ...string) string {
	address := c.Path
	for _, part := range parts {
		address += "/" + url.PathEscape(part)
	}
	return address
}

// Service is a service's type in the catalog.
type Service string

// The services.
const (
	Nova    Service = "compute"
	Neutron Service = "network"
	Glance  Service = "image"
	Cinder  Service = "block-storage"
)

// Find returns the service's endpoint in a session.
func (s Service) Find(ctx context.Context, session *auth.Session) (*auth.Service, error) {
	const oldCinder = "volumev3"
	if s == Cinder && session.HasService(oldCinder) {
		return session.Service(ctx, oldCinder)
	}
	service, err := session.Service(ctx, string(s))
	// Some catalogs include the API's version, and others leave it out.
	version := map[Service]string{Neutron: "/v2.0", Glance: "/v2"}[s]
	if err != nil || version == "" {
		return service, err
	}
	return service.At(func(address, _ string) string { return strings.TrimSuffix(address, version) + version }), nil
}
