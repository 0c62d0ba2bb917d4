package transport

import (
	"context"
	"net/http"
	"sync/atomic"
)

type deliveryKey struct{}

// Delivery records whether a request has left for the server.
type Delivery struct{ sent atomic.Bool }

// WasSent tells whether the server may have got the request.
func (d *Delivery) WasSent() bool { return d.sent.Load() }

// SendOnce marks a request that uses something up, such as a refresh token. It is retried only while
// the server cannot have got it.
func SendOnce(ctx context.Context, delivery *Delivery) context.Context {
	return context.WithValue(ctx, deliveryKey{}, delivery)
}

// deliveryOf returns a blank record for a request that may be sent again.
func deliveryOf(request *http.Request) *Delivery {
	if delivery, found := request.Context().Value(deliveryKey{}).(*Delivery); found {
		return delivery
	}
	return new(Delivery)
}
