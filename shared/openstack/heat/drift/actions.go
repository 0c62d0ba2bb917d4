package drift

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
)

const maxPause = 2 * time.Second

// action is a part of a repair.
type action func(context.Context, cloudapi.Cloud) error

func send(to cloudapi.Collection, method, path string, body *value.Map) action {
	return func(ctx context.Context, cloud cloudapi.Cloud) error {
		return cloud.Write(ctx, cloudapi.Write{To: to, Method: method, Path: path, Body: body})
	}
}

func create(in cloudapi.Collection, object *value.Map) action {
	return send(in, http.MethodPost, in.Path, value.MapOf(in.Key, object))
}

func update(in cloudapi.Collection, id string, fields *value.Map) action {
	return send(in, http.MethodPut, in.Address(id), value.MapOf(in.Key, fields))
}

func remove(from cloudapi.Collection, parts ...string) action {
	return send(from, http.MethodDelete, from.Address(parts...), nil)
}

// set sets one field of the live object. put and post send to a part of it.
func (c *check) set(field string, v any) action {
	return update(c.collection, c.live.Text("id"), value.MapOf(field, v))
}

func (c *check) put(part string, body *value.Map) action {
	return send(c.collection, http.MethodPut, c.collection.Address(c.live.Text("id"), part), body)
}

func (c *check) post(part string, body *value.Map) action {
	return send(c.collection, http.MethodPost, c.collection.Address(c.live.Text("id"), part), body)
}

func doNothing(context.Context, cloudapi.Cloud) error { return nil }

func inTurn(actions ...action) action {
	return func(ctx context.Context, cloud cloudapi.Cloud) error {
		for _, act := range actions {
			if err := act(ctx, cloud); err != nil {
				return err
			}
		}
		return nil
	}
}

// await polls an object until a service has finished with it. isDone is given nil once the object is gone.
func await(in cloudapi.Collection, id string, isDone func(*value.Map) bool) action {
	return func(ctx context.Context, cloud cloudapi.Cloud) error {
		for pause := maxPause / 20; ; pause = min(2*pause, maxPause) {
			object, err := cloud.Get(ctx, in, id)
			if err == nil && isDone(object) {
				return nil
			} else if err == nil {
				err = parallel.Sleep(ctx, pause)
			}
			if err != nil {
				return fmt.Errorf("waiting for %s %s: %w", in.Noun, id, err)
			}
		}
	}
}

// afterRereading chooses an action by the live object as it is when its turn comes.
func (c *check) afterRereading(choose func(now *value.Map) action) action {
	return func(ctx context.Context, cloud cloudapi.Cloud) error {
		now, err := cloud.Get(ctx, c.collection, c.live.Text("id"))
		if err != nil {
			return err
		}
		return choose(now)(ctx, cloud)
	}
}

// atMostOnce is for an action that is not safe to repeat. The engine retries after ErrUnconfirmed, so this keeps
// only the text of that error.
func atMostOnce(act action) action {
	return func(ctx context.Context, cloud cloudapi.Cloud) error {
		err := act(ctx, cloud)
		if errors.Is(err, transport.ErrUnconfirmed) {
			return errors.New(err.Error())
		}
		return err
	}
}
