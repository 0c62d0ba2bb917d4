package evidence

import (
	"cmp"
	"context"
	"net/url"

	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// cloud is a plan.Cloud that answers from what has been read, and notes the questions that it cannot answer yet.
type cloud struct {
	*Reader
	questions map[topic]*question
	histories parallel.Cache[string, *heatapi.History]

	// These describe the latest plan.
	open    []*question
	unread  error
	remotes []*snapshot
}

// topic identifies a question.
type topic [3]string

type question struct {
	send   func(context.Context) (any, error)
	answer any
	err    error
}

// ask returns the answer to a question, or queues the question if it is new. Use it where the plan allows for a
// missing answer.
func ask[T any](c *cloud, about topic, send func(context.Context) (T, error)) (none T, isAnswered bool) {
	q := c.questions[about]
	if q == nil {
		q = &question{send: func(ctx context.Context) (any, error) { return send(ctx) }}
		c.questions[about], c.open = q, append(c.open, q)
	}
	if answer, isSent := q.answer.(T); isSent && q.err == nil {
		return answer, true
	}
	return none, false
}

// need is ask for a question whose failure the plan would mistake for an empty answer. It records the failure in unread.
func need[T any](c *cloud, about topic, send func(context.Context) (T, error)) T {
	answer, _ := ask(c, about, send)
	c.unread = cmp.Or(c.unread, c.questions[about].err)
	return answer
}

func idOf(r *plan.Resource) string { return r.StackID + "/" + r.Name }

func (c *cloud) ProjectID() string { return c.client.ProjectID() }

func (c *cloud) Type(name string) *schema.Type {
	return need(c, topic{"type", name}, func(ctx context.Context) (*schema.Type, error) { return ReadType(ctx, c.client, name) })
}

func (c *cloud) history(ctx context.Context, r *plan.Resource) (*heatapi.History, error) {
	return c.histories.Get(ctx, r.StackID, func() (*heatapi.History, error) { return c.client.History(ctx, r.Stack()) })
}

func (c *cloud) Applied(r *plan.Resource) *value.Map {
	return need(c, topic{"applied", idOf(r)}, func(ctx context.Context) (*value.Map, error) {
		history, err := c.history(ctx, r)
		if err != nil {
			return nil, err
		}
		return history.Applied(ctx, r.Resource)
	})
}

func (c *cloud) OlderCopies(r *plan.Resource) (types []string) {
	copies := need(c, topic{"copies", idOf(r)}, func(ctx context.Context) ([]heatapi.Resource, error) {
		history, err := c.history(ctx, r)
		if err != nil {
			return nil, err
		}
		return history.OlderCopies(ctx, r.Resource)
	})
	for _, older := range copies {
		types = append(types, older.Type)
	}
	return types
}

func (c *cloud) Attribute(r *plan.Resource, name string) any {
	return need(c, topic{"attribute", idOf(r), name}, func(ctx context.Context) (any, error) { return c.client.Attribute(ctx, r.Resource, name) })
}

func (c *cloud) Status(stack *plan.Stack) string {
	shown, isRead := ask(c, topic{"status", stack.ID}, func(ctx context.Context) (*heatapi.Stack, error) { return c.client.Show(ctx, stack.Ref, false) })
	if !isRead {
		return ""
	}
	return shown.Status
}

func (c *cloud) Template(stack *plan.Stack) *value.Map {
	stored, _ := ask(c, topic{"template", stack.ID}, func(ctx context.Context) (*value.Map, error) { return c.client.Template(ctx, stack.Ref) })
	return stored
}

func (c *cloud) Remote(r *plan.Resource) (*plan.Stack, template.Inputs) {
	remote, _ := ask(c, topic{"remote", r.PhysicalID}, func(ctx context.Context) (*snapshot, error) { return takeSnapshot(ctx, c.client, r.PhysicalID) })
	if remote == nil {
		return nil, template.Inputs{}
	}
	c.remotes = append(c.remotes, remote)
	return remote.tree, remote.inputs
}

func (c *cloud) ID(kind, name string) (string, bool) {
	return ask(c, topic{"id", kind, name}, func(ctx context.Context) (string, error) { return c.services.Resolve(ctx, kind, name) })
}

func (c *cloud) ConfigInputs(id string) ([]*value.Map, bool) {
	config, _ := ask(c, topic{"config", id}, func(ctx context.Context) (*heatapi.Config, error) { return c.client.Config(ctx, id) })
	if config == nil {
		return nil, false
	}
	return value.Only[*value.Map](config.Inputs), true
}

func (c *cloud) SecurityGroupRules(id string) ([]*value.Map, bool) {
	return ask(c, topic{"rules", id}, func(ctx context.Context) ([]*value.Map, error) {
		return c.services.Cloud().List(ctx, cloudapi.Rules, url.Values{"security_group_id": {id}})
	})
}
