package auth

import (
	"cmp"
	"context"
	"strings"

	"tenon/shared/base/runenv"
)

// settleProject is for a cloud that named no project, and so would sign in to the user's default one.
// If the variables or the shell's cloud name a project, it is used, or a warning says why it is not.
func (c cloud) settleProject(ctx context.Context, env *runenv.Env, variables settings) {
	if method, _ := c.method(); method == byApplicationCredential {
		return // Only the sign-in tells its project.
	}
	other := cloud{origin: variablesOrigin, settings: variables}
	if !variables.hasAny(projectKeys...) && c.source == fromAuthOption {
		other = shellsCloud(ctx, env, variables)
		if c.sharesKeystone(other.settings) {
			c.borrowProject(other.settings)
		}
	}
	named := cmp.Or(other.settings["trust_id"], other.settings["project_id"], other.settings["project_name"])
	if other.origin == variablesOrigin {
		other.origin = variableOfProject()
	}
	switch {
	case named == "":
	case c.scope() != other.scope():
		env.Warn("The project %q of %s is not used, though %s names none. Give project_name or project_id there to be sure.",
			named, other.origin, c.origin)
	case c.source != fromAuthOption: // openstacksdk would use the default project.
		env.Warn("The project is %q, from %s, because %s names none.", named, other.origin, c.origin)
	}
}

// shellsCloud is the cloud of clouds.yaml that openstacksdk lays a task's auth over, or an empty one.
// A task with its own auth_url does not depend on it, so an error is of no account.
func shellsCloud(ctx context.Context, env *runenv.Env, variables settings) (found cloud) {
	quiet := env.ForTask()
	if variables.hasAny("cloud") {
		found, _ = cloudFromVariable(ctx, quiet, "", variables)
	} else if !variables.hasAny("auth_url") {
		found, _ = onlyCloud(ctx, quiet, "")
	}
	if found.settings != nil {
		found.source = fromOSCloud
		found.borrow(variables)
	}
	return found
}

// variableOfProject names the variable that decides the project.
func variableOfProject() string {
	entry := variablesEntry()
	for _, key := range []string{"trust_id", "project_id", "tenant_id", "project_name", "tenant_name"} {
		if entry.Has(key) {
			return "OS_" + strings.ToUpper(key)
		}
	}
	return variablesOrigin
}

// warnOfAnotherProject is for a trust and an application credential, which bring their own project.
func (l *login) warnOfAnotherProject(env *runenv.Env) {
	named, got := l.cloud.reference("project_id", "project_name"), l.current().Project
	bringsProject := l.credentials.Method == byApplicationCredential || l.credentials.Scope.TrustID != ""
	if bringsProject && named != (reference{}) && named.ID != got.ID && !strings.EqualFold(named.Name, got.Name) {
		env.Warn("The project is %q and not %q, because a trust or an application credential has its own.", got.Name, named)
	}
}
