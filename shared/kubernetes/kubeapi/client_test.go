package kubeapi

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/transport"
	"tenon/shared/base/transport/transporttest"
)

var db = Ref{Kind: Secret, Namespace: "shop", Name: "db"}

// answering returns a client whose server sends these bodies in turn, and then repeats the last.
// The list that it returns fills with the requests.
func answering(status int, bodies ...string) (*Client, *[]string) {
	var requests []string
	handler := func(w http.ResponseWriter, r *http.Request) {
		var body []byte
		if r.Body != nil {
			body, _ = io.ReadAll(r.Body)
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, bodies[min(len(requests), len(bodies)-1)])
		requests = append(requests, strings.TrimSpace(r.Method+" "+r.URL.RequestURI()+" "+string(body)))
	}
	return &Client{cluster: Cluster{"https://cluster.test", transporttest.Client(handler)}}, &requests
}

func writable(t *testing.T) context.Context {
	return transport.AllowWrites(t.Context(), new(transport.Ledger))
}

func expectRequests(t *testing.T, got *[]string, want ...string) {
	t.Helper()
	if !slices.Equal(*got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(*got, "\n"), strings.Join(want, "\n"))
	}
}

func TestOnlyTheServersOwnNotFoundMeansAbsent(t *testing.T) {
	for body, isAbsent := range map[string]bool{
		`{"reason": "NotFound", "details": {"kind": "secrets"}}`:    true,
		`{"reason": "NotFound", "details": {"kind": "namespaces"}}`: false,
		`{"reason": "NotFound"}`:                                    false,
		`404 page not found`:                                        false,
	} {
		client, _ := answering(http.StatusNotFound, body)
		if object, err := client.Get(t.Context(), db); object != nil || (err == nil) != isAbsent {
			t.Errorf("%s: got %v, %v", body, object, err)
		}
	}
}

func TestWritesNameTheVersionThatWasRead(t *testing.T) {
	client, requests := answering(http.StatusOK, `{"kind": "Secret", "metadata": {"uid": "u", "resourceVersion": "7"}}`)
	saved, err := client.Save(writable(t), db, NewObject(db))
	if err != nil {
		t.Fatal(err)
	}
	_, err = client.Save(writable(t), db, saved)
	if err := errors.Join(err, client.DryRunSave(t.Context(), db, saved), client.Delete(writable(t), db, saved)); err != nil {
		t.Fatal(err)
	}
	const secrets, stored = "/api/v1/namespaces/shop/secrets", `{"kind": "Secret", "metadata": {"uid": "u", "resourceVersion": "7"}}`
	expectRequests(t, requests,
		"POST "+secrets+`?fieldManager=tenon {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db", "namespace": "shop"}}`,
		"PUT "+secrets+"/db?fieldManager=tenon "+stored,
		"PUT "+secrets+"/db?fieldManager=tenon&dryRun=All "+stored,
		"DELETE "+secrets+`/db {"apiVersion": "v1", "kind": "DeleteOptions", "preconditions": {"uid": "u", "resourceVersion": "7"}}`,
	)
}

func TestDryRunDeleteOnlyAsksForPermission(t *testing.T) {
	client, requests := answering(http.StatusCreated, `{"kind": "R", "status": {"allowed": true}}`, `{"kind": "R", "status": {}}`)
	if err := client.DryRunDelete(t.Context(), db); err != nil {
		t.Error(err)
	}
	expectRequests(t, requests, `POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews {"apiVersion": "authorization.k8s.io/v1", `+
		`"kind": "SelfSubjectAccessReview", "spec": {"resourceAttributes": {"verb": "delete", "resource": "secrets", "namespace": "shop", "name": "db"}}}`)
	if err := client.DryRunDelete(t.Context(), db); err == nil || !strings.Contains(err.Error(), "the user cannot delete secrets") {
		t.Errorf("got %v", err)
	}
}

func TestErrorsTellTheEngineAndTheUserWhatToDo(t *testing.T) {
	for _, c := range []struct {
		status                int
		body, ending          string
		isConflict, isMissing bool
	}{
		{409, `{"reason": "Conflict"}`, "run the task again", true, false},
		{404, `{"reason": "NotFound", "details": {"kind": "secrets"}}`, "run the task again", true, false},
		{404, `{"reason": "NotFound", "details": {"kind": "namespaces"}}`, "or set create_namespace", false, true},
		{401, `{}`, "check the credentials", false, false},
		{422, `{"message": "too long", "code": 422}`, ": too long (HTTP 422)", false, false},
		{200, `{}`, "check the kubeconfig's server", false, false},
	} {
		client, _ := answering(c.status, c.body)
		_, err := client.Save(writable(t), db, NewObject(db))
		_, isMissing := errors.AsType[transport.MissingError](err)
		if err == nil || errors.Is(err, transport.ErrConflict) != c.isConflict || isMissing != c.isMissing ||
			!strings.HasPrefix(err.Error(), "creating Secret shop/db at https://cluster.test: ") || !strings.HasSuffix(err.Error(), c.ending) {
			t.Errorf("%d %s: got %v", c.status, c.body, err)
		}
	}
}

func TestListReadsEveryPage(t *testing.T) {
	client, requests := answering(http.StatusOK,
		`{"kind": "SecretList", "metadata": {"continue": "a&b"}, "items": [{"type": "first"}]}`,
		`{"kind": "SecretList", "items": [{"type": "second"}]}`)
	objects, err := client.List(t.Context(), Secret, "shop", "")
	if err != nil || len(objects) != 2 {
		t.Fatalf("got %v, %v", objects, err)
	}
	expectDocument(t, objects[1].Document(), "{apiVersion: v1, kind: Secret, type: second}")
	expectRequests(t, requests, "GET /api/v1/namespaces/shop/secrets?limit=500", "GET /api/v1/namespaces/shop/secrets?continue=a%26b&limit=500")
}

func TestListGivesUpOnEndlessPages(t *testing.T) {
	client, _ := answering(http.StatusOK, `{"kind": "SecretList", "metadata": {"continue": "more"}}`)
	if _, err := client.List(t.Context(), Secret, "shop", ""); !errors.Is(err, transport.ErrTooManyPages) {
		t.Errorf("got %v", err)
	}
}

func TestResultsListTheRequestsOnlyWithDebug(t *testing.T) {
	for _, debug := range []bool{false, true} {
		client, _ := answering(http.StatusOK, `{"kind": "Secret"}`)
		client.debug = debug
		_, err := client.Get(t.Context(), db)
		listed, _ := client.ModuleResults(db, nil, true).Get("requests").([]string)
		if err != nil || slices.Equal(listed, []string{"GET /api/v1/namespaces/shop/secrets/db"}) != debug {
			t.Errorf("debug %t: got %q, %v", debug, listed, err)
		}
	}
}
