package transport

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"tenon/shared/base/value"
)

// MaxPages is the most pages of one list that a client reads.
const MaxPages = 1000

// ErrTooManyPages is the error for a list that is longer than MaxPages.
var ErrTooManyPages = fmt.Errorf("the list goes on past the limit of %d pages; the service, or a proxy before it, may be repeating itself", MaxPages)

// Request is a call to a JSON API.
type Request struct {
	Method, URL string
	Header      http.Header
	// Body is a value, sent as JSON unless it is nil.
	Body any
	// Form is sent in place of Body, URL-encoded, unless it is nil.
	Form url.Values
	// KeepRedirect returns a redirect as the reply, instead of following it.
	KeepRedirect bool
}

// Reply is a service's answer.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Map reads the body as a JSON object.
func (r Reply) Map() (*value.Map, error) {
	v, err := value.ParseJSON(r.Body)
	if m, ok := v.(*value.Map); ok && err == nil {
		return m, nil
	} else if errors.Is(err, value.ErrLimit) {
		return nil, fmt.Errorf("the reply is %w", err)
	}
	// The body is not quoted: a damaged one may hold secrets.
	return nil, fmt.Errorf("the reply (%s) is not a JSON object; check the service's address",
		cmp.Or(r.Header.Get("Content-Type"), "no content type"))
}

// Refusal is a reply whose status is not a success.
type Refusal struct {
	Reply
	// Reason is the service's own words. A client that knows the service's error format refines it.
	Reason      string
	unconfirmed bool
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("%s (HTTP %d)", cmp.Or(r.Reason, http.StatusText(r.Status)), r.Status)
}

// Is makes a server error in reply to a write an ErrUnconfirmed.
func (r *Refusal) Is(target error) bool { return r.unconfirmed && target == ErrUnconfirmed }

// Status returns the HTTP status that caused err, or 0.
func Status(err error) int {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Status
	}
	return 0
}

// Field returns a text in the JSON of the refusal that caused err, or "". The path is gjson's.
func Field(err error, path string) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return gjson.GetBytes(refusal.Body, path).Str
	}
	return ""
}

// Do sends a request. An answer other than a success comes back as a *Refusal.
func Do(ctx context.Context, client *http.Client, r Request) (Reply, error) {
	var body []byte
	header := http.Header{"Accept": {"application/json"}, "User-Agent": {"tenon"}}
	if r.Form != nil {
		body = []byte(r.Form.Encode())
		header.Set("Content-Type", "application/x-www-form-urlencoded")
	} else if r.Body != nil {
		body = value.JSON(r.Body)
		header.Set("Content-Type", "application/json")
	}
	maps.Copy(header, r.Header)
	request, err := http.NewRequestWithContext(ctx, r.Method, r.URL, bytes.NewReader(body))
	if err != nil {
		return Reply{}, fmt.Errorf("not a valid URL: %w", WhyInvalid(r.URL, err))
	}
	request.Header = header
	success := http.StatusMultipleChoices
	if r.KeepRedirect {
		success = http.StatusBadRequest
		client = &http.Client{
			Transport:     client.Transport,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}
	}
	response, err := client.Do(request)
	if err != nil {
		return Reply{}, fmt.Errorf("%s://%s: %w", request.URL.Scheme, request.URL.Host, withoutURL(err))
	}
	defer response.Body.Close()
	reply := Reply{Status: response.StatusCode, Header: response.Header}
	if reply.Body, err = io.ReadAll(response.Body); err != nil || response.StatusCode < success {
		return reply, err
	}
	unconfirmed := isWrite(request) && response.StatusCode >= http.StatusInternalServerError
	return reply, &Refusal{Reply: reply, Reason: reason(response, reply.Body), unconfirmed: unconfirmed}
}

// WhyInvalid returns the reason why a URL did not parse. A password with a slash in it is read as a
// port, which the parser's own reason would quote.
func WhyInvalid(address string, err error) error {
	if strings.Contains(address, "@") {
		return errors.New("percent-encode the special characters in its user, password and path")
	}
	return withoutURL(err)
}

// withoutURL drops the URL from an error, since it may hold a password or a signature.
func withoutURL(err error) error {
	if strings.Contains(err.Error(), "failed to parse Location header") { // net/http quotes the header, in an error without a type.
		return errors.New("redirected to an address that is not a valid URL; check the service, and any proxy before it")
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
