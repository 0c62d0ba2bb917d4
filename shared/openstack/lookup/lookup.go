// Package lookup translates between the names and ids of flavors, networks and security groups.
package lookup

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/auth"
)

// Kind says where the things of one kind are listed.
type Kind struct{ word, service, path, key string }

// The kinds.
var (
	Flavor        = &Kind{"flavor", "compute", "/flavors", "flavors"}
	Network       = &Kind{"network", "network", "/v2.0/networks", "networks"}
	SecurityGroup = &Kind{"security group", "network", "/v2.0/security-groups", "security_groups"}
)

const maxCandidates = 30

// Directory reads each kind's list once, and only if it is needed.
type Directory struct {
	session *auth.Session
	lists   map[*Kind][]*value.Map
}

// New returns an empty directory.
func New(session *auth.Session) *Directory {
	return &Directory{session, map[*Kind][]*value.Map{}}
}

// ID returns the id that a name or an id means. The error lists the candidates.
func (d *Directory) ID(ctx context.Context, kind *Kind, nameOrID string) (string, error) {
	all, err := d.list(ctx, kind)
	if err != nil {
		return "", err
	}
	switch matches := d.matching(kind, nameOrID); len(matches) {
	case 0:
		return "", fmt.Errorf("there is no %s %q; there are: %s", kind.word, nameOrID, candidates(all))
	case 1:
		return matches[0].Text("id"), nil
	default:
		return "", fmt.Errorf("more than one %s is called %q; give the id of one: %s", kind.word, nameOrID, candidates(matches))
	}
}

// Plainest returns the name of what a name or an id means, or its id if the name is shared. What
// means no one thing comes back as it is. Two spellings of one thing have the same plainest one.
func (d *Directory) Plainest(ctx context.Context, kind *Kind, nameOrID string) (string, error) {
	if _, err := d.list(ctx, kind); err != nil {
		return "", err
	}
	matches := d.matching(kind, nameOrID)
	if len(matches) != 1 {
		return nameOrID, nil
	}
	if name := matches[0].Text("name"); name != "" && slices.Equal(d.matching(kind, name), matches) {
		return name, nil
	}
	return matches[0].Text("id"), nil
}

func (d *Directory) matching(kind *Kind, nameOrID string) []*value.Map {
	var named, own []*value.Map
	for _, item := range d.lists[kind] {
		if item.Text("id") == nameOrID {
			return []*value.Map{item}
		} else if item.Text("name") == nameOrID {
			named = append(named, item)
			if item.Text("project_id") == d.session.ProjectID() {
				own = append(own, item)
			}
		}
	}
	if kind == SecurityGroup && own != nil {
		return own // An administrator sees every project's "default".
	}
	return named
}

func candidates(items []*value.Map) string {
	var words []string
	for _, item := range items[:min(len(items), maxCandidates)] {
		words = append(words, fmt.Sprintf("%s (%s)", item.Text("name"), item.Text("id")))
	}
	if len(items) > maxCandidates {
		words = append(words, fmt.Sprintf("and %d more", len(items)-maxCandidates))
	}
	return cmp.Or(strings.Join(words, ", "), "none")
}

func (d *Directory) list(ctx context.Context, kind *Kind) ([]*value.Map, error) {
	if items, read := d.lists[kind]; read {
		return items, nil
	}
	items, err := d.read(ctx, kind)
	if err != nil {
		return nil, fmt.Errorf("listing %ss: %w", kind.word, err)
	}
	d.lists[kind] = items
	return items, nil
}

func (d *Directory) read(ctx context.Context, kind *Kind) (items []*value.Map, err error) {
	service, err := d.session.Service(ctx, kind.service)
	if err != nil {
		return nil, err
	}
	path := kind.path
	if strings.HasSuffix(service.URL(), "/v2.0") {
		path = strings.TrimPrefix(path, "/v2.0")
	}
	query := ""
	for range transport.MaxPages {
		reply, err := service.Do(ctx, transport.Request{Method: http.MethodGet, URL: path + query})
		if err != nil {
			return nil, err
		}
		page, err := reply.Map()
		if err != nil {
			return nil, err
		}
		items = append(items, page.Maps(kind.key)...)
		if query = nextQuery(page.Maps(kind.key + "_links")); query == "" || len(page.List(kind.key)) == 0 {
			return items, nil
		}
	}
	return nil, transport.ErrEndless
}

// nextQuery takes only the query from the link, whose host is often one that only the cloud can reach.
func nextQuery(links []*value.Map) string {
	for _, link := range links {
		if next, err := url.Parse(link.Text("href")); err == nil && link.Text("rel") == "next" {
			return "?" + next.RawQuery
		}
	}
	return ""
}
