// Package lookup translates between the names and ids of flavors, images, networks, projects and so on.
package lookup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/parallel"
	"tenon/shared/openstack/auth"
)

const maxCandidates = 30

// Directory lists each kind at most once, when it is first needed. It is safe for concurrent use.
type Directory struct {
	session *auth.Session
	lists   parallel.Cache[*Kind, []object]
}

// New returns a directory that has listed nothing yet.
func New(session *auth.Session) *Directory { return &Directory{session: session} }

// ID returns the id that a name or an id means. The error lists the candidates.
func (d *Directory) ID(ctx context.Context, kind *Kind, nameOrID string) (string, error) {
	all, err := d.list(ctx, kind)
	if err != nil {
		return "", err
	}
	switch matches := d.matching(kind, all, nameOrID); len(matches) {
	case 0:
		return "", fmt.Errorf("there is no %s %q; there are: %s", kind.Noun, nameOrID, candidates(all))
	case 1:
		return matches[0].ID, nil
	default:
		return "", fmt.Errorf("more than one %s is called %q; give the id of one: %s", kind.Noun, nameOrID, candidates(matches))
	}
}

// Canonical returns one spelling for an object, whether it is given by name or by id: its name, or
// its id if the name is not unique. Text that means no single object is returned as it is.
func (d *Directory) Canonical(ctx context.Context, kind *Kind, nameOrID string) (string, error) {
	all, err := d.list(ctx, kind)
	if err != nil {
		return "", err
	}
	matches := d.matching(kind, all, nameOrID)
	if len(matches) != 1 {
		return nameOrID, nil
	}
	if name := matches[0].Name; name != "" && slices.Equal(d.matching(kind, all, name), matches) {
		return name, nil
	}
	return matches[0].ID, nil
}

func (d *Directory) list(ctx context.Context, kind *Kind) ([]object, error) {
	all, err := d.lists.Get(ctx, kind, func() ([]object, error) { return kind.list(ctx, d.session, nil) })
	if err != nil {
		return nil, fmt.Errorf("listing %ss: %w", kind.Noun, err)
	}
	return all, nil
}

func (d *Directory) matching(kind *Kind, all []object, nameOrID string) []object {
	var named, own []object
	for _, o := range all {
		if o.ID == nameOrID {
			return []object{o}
		} else if o.Name == nameOrID {
			named = append(named, o)
			if o.ProjectID == d.session.ProjectID() {
				own = append(own, o)
			}
		}
	}
	if kind.prefersOwn && own != nil {
		return own
	}
	return named
}

func candidates(objects []object) string {
	var words []string
	for _, o := range objects[:min(len(objects), maxCandidates)] {
		words = append(words, fmt.Sprintf("%s (%s)", o.Name, o.ID))
	}
	if len(objects) > maxCandidates {
		words = append(words, fmt.Sprintf("and %d more", len(objects)-maxCandidates))
	}
	return cmp.Or(strings.Join(words, ", "), "none")
}
