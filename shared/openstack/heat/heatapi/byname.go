package heatapi

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/openstack/heat/template"
)

// maxNamesInQuery is how many bytes of names one list asks for. A web server may refuse a URL of more than 8 KiB.
const maxNamesInQuery = 4000

// Reading is a stack with its outputs and its inputs. Stack is nil if there is none.
type Reading struct {
	Stack  *Stack
	Inputs template.Inputs
}

// Batch is the names of the stacks that one task reads. They are found together, with one list for each project.
type Batch struct {
	Names []string
	ids   parallel.Cache[string, map[string]string]
}

// Read reads the stack with a name or an id. batch may be nil.
//
// Heat needs both the name and the id for each read, so a lookup would cost a round trip. Read first tries the id
// that the stack is likely to have. Heat checks that the name and the id belong together, and Read checks that
// the stack exists in the task's project, so a wrong guess only costs time.
func (c *Client) Read(ctx context.Context, name string, batch *Batch) (Reading, error) {
	if id := c.likelyID(ctx, name, batch); IsID(id) {
		read, err := c.read(ctx, Ref{name, id})
		switch {
		case err == nil && read.Stack.Exists() && read.Stack.IsInProject(c.ProjectID()): // An administrator can read any project's.
			return read, nil
		case err != nil && errorType(err) == "": // Heat itself did not answer, so a lookup would fail too.
			return Reading{}, err
		}
		c.ids.Drop(c.cacheKey(name))
	}
	ref, err := c.Find(ctx, name)
	if ref == nil {
		return Reading{}, err
	}
	read, err := c.read(ctx, *ref)
	switch {
	case transport.Status(err) == http.StatusNotFound: // The stack was deleted or purged during the reads.
		return Reading{}, fmt.Errorf("%w; %w", err, transport.ErrConflict)
	case err == nil && ref.Name == name:
		c.ids.Store(c.cacheKey(name), ref.ID)
	}
	return read, err
}

func (c *Client) read(ctx context.Context, ref Ref) (read Reading, _ error) {
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) { read.Stack, err = c.Show(ctx, ref, true); return err },
		func(ctx context.Context) (err error) { read.Inputs, err = c.Inputs(ctx, ref); return err },
	)
	return read, err
}

func (c *Client) cacheKey(name string) string { return c.service.URL() + " " + c.Identify(name) }

// likelyID returns the id from an earlier run or from the batch's list, or "".
func (c *Client) likelyID(ctx context.Context, name string, batch *Batch) string {
	if id := c.ids.Load(c.cacheKey(name)); id != "" || batch == nil {
		return id
	}
	// If the list fails, each stack is looked up, which reports the failure if it lasts.
	listed, _ := batch.ids.Get(ctx, c.cacheKey(""), func() (map[string]string, error) { return c.listIDs(ctx, batch.Names) })
	return listed[name]
}

// listIDs returns the ids of those of the named stacks that exist, and caches them.
func (c *Client) listIDs(ctx context.Context, names []string) (map[string]string, error) {
	ids := map[string]string{}
	for _, query := range queriesFor(names) {
		stacks, err := list(ctx, c, "/stacks?"+Filter{ProjectID: c.ProjectID(), WithHidden: true}.query().Encode()+query, "stacks", decodeStack)
		if err != nil {
			return nil, err
		}
		for _, stack := range stacks {
			// Two creates at once can leave two stacks with one name, and only a lookup tells which of them Heat means.
			if !slices.ContainsFunc(stacks, func(other *Stack) bool { return other != stack && other.Name == stack.Name }) {
				ids[stack.Name] = stack.ID
				c.ids.Store(c.cacheKey(stack.Name), stack.ID)
			}
		}
	}
	return ids, nil
}

func queriesFor(names []string) (queries []string) {
	for _, name := range names {
		if len(queries) == 0 || len(queries[len(queries)-1]) > maxNamesInQuery {
			queries = append(queries, "")
		}
		queries[len(queries)-1] += "&name=" + url.QueryEscape(name)
	}
	return queries
}
