# Generated from the modules' declarations by `make docs`. Do not edit.
namespace: tenon
name: cloud
version: 0.2.0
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
