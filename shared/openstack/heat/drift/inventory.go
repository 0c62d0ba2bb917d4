package drift

import (
	"context"
	"errors"
	"net/url"
	"slices"

	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
)

// errNotYetRead is the answer to a question that is still open.
var errNotYetRead = errors.New("not yet read")

// inventory answers questions from what it has read, and notes those that it cannot answer yet. It then
// reads those together, with one list for each kind of object.
type inventory struct {
	cloud   cloudapi.Cloud
	answers map[question]answer
	open    map[topic][]string
	// wholeLists holds the lists that cannot be filtered.
	wholeLists parallel.Cache[cloudapi.Collection, []*value.Map]
}

// question asks for the objects in which a field has a value.
type question struct {
	topic
	value string
}

type topic struct {
	of    cloudapi.Collection
	field string
}

// These stand in for a field.
const (
	// everyObject asks for the whole list, since no object has such a field.
	everyObject = ""
	// byAddress asks for an object at its own address.
	byAddress = "(address)"
	// signedInUser asks for an object that has the user's name.
	signedInUser = "(user)"
)

type answer struct {
	objects []*value.Map
	err     error
}

func newInventory(cloud cloudapi.Cloud) *inventory {
	return &inventory{cloud: cloud, answers: map[question]answer{}, open: map[topic][]string{}}
}

func (i *inventory) ask(q question) answer {
	if _, isAsked := i.answers[q]; !isAsked {
		i.answers[q], i.open[q.topic] = answer{err: errNotYetRead}, append(i.open[q.topic], q.value)
	}
	return i.answers[q]
}

func (i *inventory) hasOpenQuestions() bool { return len(i.open) > 0 }

// batch is the questions that one request answers.
type batch struct {
	topic
	values []string
	answer
}

// read answers the open questions. A request that fails is their answer, unless ctx has ended.
func (i *inventory) read(ctx context.Context) error {
	var batches []*batch
	for about, values := range i.open {
		size := about.of.Batch
		if about.field == byAddress {
			size = 1
		} else if size == 0 {
			size = len(values)
		}
		for some := range slices.Chunk(values, size) {
			batches = append(batches, &batch{topic: about, values: some})
		}
	}
	clear(i.open)
	err := parallel.Each(ctx, batches, func(ctx context.Context, _ int, b *batch) error {
		b.objects, b.err = i.send(ctx, b)
		return context.Cause(ctx)
	})
	if err != nil {
		return err
	}
	for _, b := range batches {
		byValue := map[string][]*value.Map{}
		for _, object := range b.objects {
			byValue[object.Text(b.field)] = append(byValue[object.Text(b.field)], object)
		}
		if b.field == byAddress {
			byValue[b.values[0]] = b.objects
		}
		for _, v := range b.values {
			i.answers[question{b.topic, v}] = answer{byValue[v], b.err}
		}
	}
	return nil
}

func (i *inventory) send(ctx context.Context, b *batch) ([]*value.Map, error) {
	switch {
	case b.field == signedInUser:
		name, err := i.cloud.UserName(ctx)
		return []*value.Map{value.MapOf("name", name)}, err
	case b.field == byAddress:
		object, err := i.cloud.Get(ctx, b.of, b.values[0])
		if object == nil {
			return nil, err
		}
		return []*value.Map{object}, nil
	case b.field == everyObject || b.of.Batch == 0:
		return i.wholeLists.Get(ctx, b.of, func() ([]*value.Map, error) { return i.cloud.List(ctx, b.of, nil) })
	default:
		return i.cloud.List(ctx, b.of, url.Values{b.field: b.values})
	}
}
