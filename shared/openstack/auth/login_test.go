package auth_test

import (
	"context"
	"errors"
	"net/http"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/openstack/auth"
	"tenon/shared/openstack/auth/authtest"
)

// newProcess is the environment of one run of the program.
func newProcess() *runenv.Env { return runenv.New(new(files.Reader), nil) }

func TestTasksWithTheSameSettingsShareOneSignIn(t *testing.T) {
	cloud, process := authtest.New(t, "compute"), newProcess()
	err := parallel.Each(t.Context(), make([]int, 20), func(ctx context.Context, i, _ int) error {
		env, args := process.ForTask(), cloud.Args()
		args.Set("token_cache", false)
		args.Map("auth").Set("username", []string{"one", "another"}[i%2])
		var connection auth.Connection
		if err := connection.Options().Bind(args, env.Secrets); err != nil {
			return err
		}
		_, err := connection.Connect(ctx, env, "compute")
		return err
	})
	if err != nil || cloud.SignIns.Load() != 2 {
		t.Errorf("two users signed in %d times, and %v", cloud.SignIns.Load(), err)
	}
}

func TestALaterRunUsesTheCachedToken(t *testing.T) {
	cloud, later := authtest.New(t, "compute"), newProcess()
	cloud.Connect(t, newProcess(), "compute")
	cloud.Connect(t, later, "compute")
	if err := later.RunDeferredChecks(t.Context()); err != nil || cloud.SignIns.Load() != 1 {
		t.Errorf("%d sign-ins, and %v", cloud.SignIns.Load(), err)
	}
	if got := later.Secrets.Text("token-1"); got != "******" {
		t.Errorf("the cached token is readable: %s", got)
	}
}

func TestEveryTaskStartsOverWhenItsProjectHasLostItsName(t *testing.T) {
	cloud, later := authtest.New(t, "compute"), newProcess()
	cloud.Connect(t, newProcess(), "compute")
	cloud.ProjectID = "new-id"
	tasks := []*runenv.Env{later.ForTask(), later.ForTask()}
	services := []*auth.Service{cloud.Connect(t, tasks[0], "compute"), cloud.Connect(t, tasks[1], "compute")}
	for i, task := range tasks {
		if err := task.RunDeferredChecks(t.Context()); !errors.Is(err, transport.ErrConflict) || services[i].ProjectID() != "new-id" {
			t.Errorf("task %d is in project %s, after %v", i, services[i].ProjectID(), err)
		}
		if err := task.RunDeferredChecks(t.Context()); err != nil {
			t.Errorf("task %d starts over twice: %v", i, err)
		}
	}
	if cloud.SignIns.Load() != 2 {
		t.Errorf("%d sign-ins", cloud.SignIns.Load())
	}
}

func TestOnlyACachedTokenIsRenewedWhenItIsForbidden(t *testing.T) {
	cloud := authtest.New(t, "compute")
	cloud.HandleFunc("GET /compute/servers", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Auth-Token") == "token-1" {
			w.WriteHeader(http.StatusForbidden)
		}
	})
	for run, want := range []int{http.StatusForbidden, 0} {
		service := cloud.Connect(t, newProcess(), "compute")
		_, err := service.Do(t.Context(), transport.Request{Method: http.MethodGet, URL: "servers"})
		if transport.Status(err) != want || int(cloud.SignIns.Load()) != run+1 {
			t.Errorf("run %d: %d sign-ins, and %v", run, cloud.SignIns.Load(), err)
		}
	}
}
