package auth

import (
	"cmp"
	"context"
	"strings"

	"tenon/shared/base/runenv"
)

// handleMissingProject is for a cloud without a project, which would sign in to the user's default one. As in
// openstacksdk, the auth option takes the project of the shell's cloud. A warning names any project that was available.
func (c cloud) handleMissingProject(ctx context.Context, env *runenv.Env, v variables) {
	if method, _ := c.method(); method == byApplicationCredential {
		return // Only the sign-in tells its project.
	}
	lender := cloud{origin: v.namesOf(projectKeys...), settings: v.settings}
	if !v.hasAny(projectKeys...) && c.source == fromAuthOption {
		if lender = shellsCloud(ctx, env, "", v); v.hasAny("cloud") {
			lender.origin = "OS_CLOUD's " + lender.origin
		}
		if lender.settings != nil && c.mismatch == "" && c.settings.mismatch(lender.settings, v) == "" {
			if !lender.hasAny(commonDomainKeys...) {
				lender.fillDomain(v.settings, "project_")
			}
			c.borrowProject(lender.settings)
		}
	}
	named := cmp.Or(lender.settings["project_id"], lender.settings["project_name"])
	switch {
	case lender.hasAny("trust_id"):
		env.Warn("The trust of %s is not used, and %s names no project. Give trust_id or a project there to choose one.", lender.origin, c.origin)
	case c.hasAny(projectKeys...):
		env.Warn("The project is %q, from %s, because %s names no project.", named, lender.origin, c.origin)
	case named != "":
		env.Warn("The project %q of %s is not used, and %s names no project. Give project_name or project_id there to choose one.",
			named, lender.origin, c.origin)
	}
}

// warnOfAnotherProject is for a trust and an application credential, which bring their own project.
func (l *login) warnOfAnotherProject(env *runenv.Env) {
	named, got := l.cloud.reference("project_id", "project_name"), l.current().Project
	bringsProject := l.credentials.Method == byApplicationCredential || l.credentials.Scope.TrustID != ""
	if bringsProject && named != (reference{}) && named.ID != got.ID && !strings.EqualFold(named.Name, got.Name) {
		env.Warn("The project is %q and not %q, because a trust or an application credential works only in its own project.", got.Name, named)
	}
}
