package kubeapi

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

func TestALaterSourceNeverUndoesAnEarlierOnesChoice(t *testing.T) {
	names := []string{"kubeconfig", "context", "host", "api_key", "username", "password", "client_cert", "ca_cert", "proxy"}
	random := rand.New(rand.NewPCG(3, 4))
	some := func(origin string) source {
		s := source{origin, value.MapOf()}
		for _, name := range names {
			s.SetIf(random.IntN(4) == 0, name, origin)
		}
		return s
	}
	for range 3000 {
		env, task, variables := runenv.New(new(files.Reader), nil), some("task"), some("variables")
		merged := merge(env, task, variables)
		isBorrowed := func(name string) bool { return merged.Get(name) == "variables" }
		isDropped := func(name string) bool { return !merged.Has(name) }
		switch {
		case slices.ContainsFunc(task.Keys(), func(name string) bool { return merged.Get(name) != "task" }):
			t.Errorf("an option is lost")
		case task.hasAny("kubeconfig", "context") && (isBorrowed("host") || !task.Has("host") && isBorrowed("api_key")):
			t.Errorf("another cluster or user takes the place of the kubeconfig's")
		case task.Has("client_cert") && isBorrowed("api_key"):
			t.Errorf("a token takes the place of the certificate")
		case slices.ContainsFunc(variables.Keys(), isDropped) != (len(env.Warnings()) > 0):
			t.Errorf("the warnings are %q", env.Warnings())
		default:
			continue
		}
		t.Fatalf("%s and %s give %s", value.JSON(task.Map), value.JSON(variables.Map), value.JSON(merged.Map))
	}
}
