package auth_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/flavors"
	"github.com/gophercloud/gophercloud/v2/pagination"

	"tenon/shared/base/transport"
	"tenon/shared/openstack/auth"
	"tenon/shared/openstack/auth/authtest"
)

func listFlavors(t *testing.T, nova http.HandlerFunc) ([]flavors.Flavor, error) {
	cloud := authtest.New(t, "compute")
	cloud.HandleFunc("GET /compute/flavors/detail", nova)
	list := func(c *gophercloud.ServiceClient) pagination.Pager { return flavors.ListDetail(c, nil) }
	return auth.List[flavors.Flavor](t.Context(), cloud.Connect(t, newProcess(), "compute"), list, "flavors")
}

func TestGophercloudWritesOnlyWhenTheEngineAllowsIt(t *testing.T) {
	cloud := authtest.New(t, "compute")
	var deletes atomic.Int32
	cloud.HandleFunc("DELETE /compute/flavors/1", func(w http.ResponseWriter, _ *http.Request) {
		deletes.Add(1)
		w.WriteHeader(http.StatusAccepted)
	})
	client := cloud.Connect(t, newProcess(), "compute").Gophercloud()
	if err := flavors.Delete(t.Context(), client, "1").Err; !errors.Is(err, transport.ErrReadOnly) || deletes.Load() != 0 {
		t.Errorf("%d deletes while observing, and %v", deletes.Load(), err)
	}
	var ledger transport.Ledger
	err := flavors.Delete(transport.AllowWrites(t.Context(), &ledger), client, "1").Err
	if err != nil || deletes.Load() != 1 || ledger.State() != transport.Written {
		t.Errorf("%d deletes while applying, the ledger says %d, and %v", deletes.Load(), ledger.State(), err)
	}
}

func TestGophercloudSignsInAgainWhenItsTokenIsRefused(t *testing.T) {
	listed, err := listFlavors(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Auth-Token") != "token-2" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, `{"flavors": [{"id": "1"}]}`)
	})
	if err != nil || len(listed) != 1 {
		t.Errorf("got %v, %v", listed, err)
	}
}

func TestTheNextPageIsReadFromTheCatalogsAddress(t *testing.T) {
	listed, err := listFlavors(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("marker") == "1" {
			fmt.Fprint(w, `{"flavors": [{"id": "2"}]}`)
		} else {
			fmt.Fprint(w, `{"flavors": [{"id": "1"}], "flavors_links": [{"rel": "next", "href": "http://inside.invalid/v2/x?marker=1"}]}`)
		}
	})
	if err != nil || len(listed) != 2 || listed[1].ID != "2" {
		t.Errorf("got %v, %v", listed, err)
	}
}

func TestAnEndlessListIsRefused(t *testing.T) {
	_, err := listFlavors(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"flavors": [{"id": "1"}], "flavors_links": [{"rel": "next", "href": "http://inside.invalid/?marker=1"}]}`)
	})
	if !errors.Is(err, transport.ErrTooManyPages) {
		t.Errorf("got %v", err)
	}
}

func TestGophercloudFailsInTheServicesOwnWords(t *testing.T) {
	_, err := listFlavors(t, func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"forbidden": {"message": "Not for you."}}`, http.StatusForbidden)
	})
	if fmt.Sprint(err) != "Not for you. (HTTP 403)" || transport.Status(err) != http.StatusForbidden {
		t.Errorf("got %v", err)
	}
}

func TestADamagedListIsNotAnEmptyOne(t *testing.T) {
	for _, body := range []string{``, `{"flavors": [{"id": "private`, `<html>private</html>`, `{"flavors": "x"}`} {
		listed, err := listFlavors(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
		if err == nil || strings.Contains(err.Error(), "private") {
			t.Errorf("%q gives %v, %v", body, listed, err)
		}
	}
}

func TestAListFromAProxyThatRewritesItIsRead(t *testing.T) {
	listed, err := listFlavors(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNonAuthoritativeInfo)
		fmt.Fprint(w, `{"flavors": [{"id": "1"}]}`)
	})
	if err != nil || len(listed) != 1 {
		t.Errorf("got %v, %v", listed, err)
	}
}
