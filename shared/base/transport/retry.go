package transport

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"strconv"
	"sync/atomic"
	"time"

	"tenon/shared/base/parallel"
)

const (
	attempts      = 4
	firstPause    = 50 * time.Millisecond
	maxRetryAfter = 30 * time.Second
	maxReply      = 64 << 20
)

// ErrReplyTooLarge is the error for a reply past the limit.
var ErrReplyTooLarge = fmt.Errorf("the reply is larger than the limit of %d MiB", maxReply>>20)

var (
	errNoAnswer = errors.New("no answer")
	errWebPage  = errors.New("a web page answered in place of the service; check its address, and any proxy before it")
)

// retrier retries a request when that is safe, and reads each reply whole so that a cut-off or
// stalled one counts as a failed attempt.
type retrier struct {
	next    http.RoundTripper
	timeout time.Duration
}

func (r retrier) RoundTrip(request *http.Request) (*http.Response, error) {
	pause := firstPause
	for attempt := 1; ; attempt++ {
		response, err := r.attempt(request)
		if attempt == attempts || deliveryOf(request).WasSent() || !shouldRetry(request, response, err) {
			return response, err
		}
		if err := parallel.Sleep(request.Context(), max(pause, retryAfter(response))); err != nil {
			return nil, err
		}
		pause *= 3
	}
}

func (r retrier) attempt(original *http.Request) (response *http.Response, err error) {
	ctx, cancel := context.WithTimeoutCause(original.Context(), r.timeout, fmt.Errorf("%w in %s", errNoAnswer, r.timeout))
	defer cancel()
	var sent atomic.Bool
	request := original.Clone(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() {
		sent.Store(true)
		deliveryOf(original).sent.Store(true)
	}}))
	if original.GetBody != nil {
		if request.Body, err = original.GetBody(); err != nil {
			return nil, err
		}
	}
	if response, err = r.next.RoundTrip(request); err == nil {
		err = buffer(response)
	}
	// A proxy may answer with a maintenance or login page, and status 200.
	if err == nil && isWrite(request) && response.StatusCode == http.StatusOK && isWebPage(response) && response.ContentLength > 0 {
		err = errWebPage
	}
	if err == nil {
		return response, nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if sent.Load() && isWrite(request) {
		err = fmt.Errorf("%w; %w", err, ErrUnconfirmed)
	}
	return nil, err
}

func buffer(response *http.Response) error {
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply+1))
	if len(body) > maxReply {
		return ErrReplyTooLarge
	}
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return err
}

type noRetryOn500Key struct{}

// NoRetryOn500 marks a request for which status 500 means that its content is wrong, so a retry would not help.
func NoRetryOn500(ctx context.Context) context.Context {
	return context.WithValue(ctx, noRetryOn500Key{}, true)
}

func shouldRetry(request *http.Request, response *http.Response, err error) bool {
	if err == nil {
		status := response.StatusCode
		if status == http.StatusInternalServerError && request.Context().Value(noRetryOn500Key{}) != nil {
			return false
		}
		return status == http.StatusTooManyRequests || status >= http.StatusInternalServerError && !isWrite(request)
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return !untrusted && !errors.Is(err, ErrUnconfirmed) && !errors.Is(err, ErrReplyTooLarge) && !errors.Is(err, errNoAnswer)
}

func retryAfter(response *http.Response) time.Duration {
	if response == nil {
		return 0
	}
	header := response.Header.Get("Retry-After")
	if date, err := http.ParseTime(header); err == nil {
		now, err := http.ParseTime(response.Header.Get("Date")) // The server's clock may differ from ours.
		if err != nil {
			now = time.Now()
		}
		return min(max(date.Sub(now), 0), maxRetryAfter)
	}
	seconds, _ := strconv.ParseUint(header, 10, 16) // Any other text asks for no pause.
	return min(time.Duration(seconds)*time.Second, maxRetryAfter)
}
