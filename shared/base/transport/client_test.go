package transport_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value"
)

// Besides HTTP statuses, the service can be told to give these answers.
const (
	silence = iota
	webPage
)

// service gives each answer in turn, and then repeats the last.
type service struct {
	answers []int
	bodies  []string
}

func (s *service) handle(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.bodies = append(s.bodies, string(body))
	switch answer := s.answers[min(len(s.bodies), len(s.answers))-1]; answer {
	case silence:
		<-r.Context().Done()
	case webPage:
		_, _ = io.WriteString(w, "<html><title>Please sign in</title></html>")
	default:
		w.WriteHeader(answer)
	}
}

func (s *service) send(ctx context.Context, method string) error {
	request := transport.Request{Method: method, URL: "http://service.test/x?signature=hunter2", Body: value.MapOf("a", "b")}
	_, err := transport.Do(ctx, transporttest.Client(s.handle), request)
	return err
}

func TestOnlyWhatIsSafeIsRetriedAndTheLedgerRecordsTheWrites(t *testing.T) {
	for name, c := range map[string]struct {
		method   string
		answers  []int
		requests int
		failure  string
		state    transport.WriteState
	}{
		"read after faults":       {"GET", []int{500, 503, 200}, 3, "", transport.NotWritten},
		"read that always fails":  {"GET", []int{500}, 4, "HTTP 500", transport.NotWritten},
		"read that is refused":    {"GET", []int{404}, 1, "HTTP 404", transport.NotWritten},
		"read with no answer":     {"GET", []int{silence}, 1, "no answer in 2m0s", transport.NotWritten},
		"write":                   {"PUT", []int{204}, 1, "", transport.Written},
		"write that is refused":   {"PUT", []int{400}, 1, "HTTP 400", transport.NotWritten},
		"write that is throttled": {"POST", []int{429, 201}, 2, "", transport.Written},
		"write with a fault":      {"POST", []int{502, 201}, 1, "HTTP 502", transport.Unknown},
		"write with no answer":    {"DELETE", []int{silence, 204}, 1, "no answer", transport.Unknown},
		"write to a proxy's page": {"PUT", []int{webPage}, 1, "a web page answered", transport.Unknown},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, ledger := &service{answers: c.answers}, new(transport.Ledger)
			err := s.send(transport.AllowWrites(t.Context(), ledger), c.method)
			if (err == nil) != (c.failure == "") || err != nil && !strings.Contains(err.Error(), c.failure) {
				t.Errorf("%s: got %v, want %q", name, err, c.failure)
			}
			if want := slices.Repeat([]string{string(value.JSON(value.MapOf("a", "b")))}, c.requests); !slices.Equal(s.bodies, want) {
				t.Errorf("%s: the service got %q, want %q", name, s.bodies, want)
			}
			if ledger.State() != c.state || errors.Is(err, transport.ErrUnconfirmed) != (c.state == transport.Unknown) {
				t.Errorf("%s: the ledger's state is %d after %v", name, ledger.State(), err)
			}
			if err != nil && strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s: the error quotes the URL: %v", name, err)
			}
		})
	}
}

func TestARetryWaitsAsLongAsTheServiceAsks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var times []time.Duration
		client := transporttest.Client(func(w http.ResponseWriter, _ *http.Request) {
			if times = append(times, time.Since(start)); len(times) == 2 {
				w.Header().Set("Retry-After", "7")
			}
			w.WriteHeader(http.StatusTooManyRequests)
		})
		_, err := transport.Do(t.Context(), client, transport.Request{Method: "GET", URL: "http://service.test"})
		want := []time.Duration{0, 50 * time.Millisecond, 7050 * time.Millisecond, 7500 * time.Millisecond}
		if transport.Status(err) != http.StatusTooManyRequests || !slices.Equal(times, want) {
			t.Errorf("requests at %v, want %v; then %v", times, want, err)
		}
	})
}

func TestLaterObservationsReviseAnUnconfirmedWrite(t *testing.T) {
	s, ledger := &service{answers: []int{500, 200}}, new(transport.Ledger)
	write := func() { _ = s.send(transport.AllowWrites(t.Context(), ledger), "PUT") }
	for i, step := range []struct {
		event func()
		want  transport.WriteState
	}{
		{ledger.ObjectIsAsDesired, transport.NotWritten},
		{write, transport.Unknown},
		{ledger.ObjectStillDiffers, transport.NotWritten},
		{ledger.ObjectIsAsDesired, transport.Unknown},
		{write, transport.Unknown},
		{ledger.ObjectStillDiffers, transport.Written},
	} {
		if step.event(); ledger.State() != step.want {
			t.Fatalf("after step %d the state is %d, want %d", i, ledger.State(), step.want)
		}
	}
}

func TestAReplyThatIsNotAnObjectIsNotQuoted(t *testing.T) {
	for _, body := range []string{`{"password": "hunter2"`, `["hunter2"]`, "hunter2"} {
		if _, err := (transport.Reply{Body: []byte(body)}).Map(); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestAnInvalidURLIsReportedWithoutItsCredentials(t *testing.T) {
	for address, want := range map[string]string{
		"https://me:hunter2/x@service.test/":    "percent-encode",
		"https://me:hunter2#x@service.test/":    "percent-encode",
		"https://me:hunter2?x@service.test/":    "percent-encode",
		"https://service.test:port/?s=hunter2":  `invalid port ":port"`,
		"https://service.test/redirects-to-one": "redirected to an address that is not a valid URL",
	} {
		client := transporttest.Client(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "https://me:hunter2/x@service.test/")
			w.WriteHeader(http.StatusFound)
		})
		_, err := transport.Do(t.Context(), client, transport.Request{Method: http.MethodGet, URL: address})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", address, err)
		}
	}
}
