package main

import (
	"fmt"

	"tenon/shared/front/module"
)

const galaxy = `# %s
namespace: tenon
name: cloud
version: %s
readme: README.md
description: Modules for OpenStack Heat, Sahara and Kubernetes, backed by one Go binary
authors:
  - The Tenon project
license:
  - Apache-2.0
# Galaxy requires this key, and the project has no public address yet.
repository: REPOSITORY_URL
tags:
  - cloud
  - openstack
  - heat
  - kubernetes
`

const pyproject = `# %[1]s
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "saltext-tenon"
version = "%[2]s"
description = "Salt states and Ansible modules for OpenStack Heat, Sahara and Kubernetes, backed by one Go binary"
readme = "%[4]sREADME.md"
license = "Apache-2.0"
requires-python = ">=3.10"

[project.entry-points."salt.loader"]
"saltext.tenon" = "saltext.tenon"

[tool.hatch.build.targets.wheel]
packages = ["%[4]ssrc/saltext"]

[tool.hatch.build.targets.wheel.hooks.custom]
path = "%[3]srelease/hatch_build.py"
`

// packageFiles describes the packages. The root and salt/ build the same wheel.
func packageFiles() map[string]string {
	wheel := func(toRoot, toSalt string) string {
		return fmt.Sprintf(pyproject, notice, module.Version, toRoot, toSalt)
	}
	return map[string]string{
		"ansible_collection/galaxy.yml": fmt.Sprintf(galaxy, notice, module.Version),
		"pyproject.toml":                wheel("", "salt/"),
		"salt/pyproject.toml":           wheel("../", ""),
	}
}
