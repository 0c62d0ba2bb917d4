version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    # The layers of docs/architecture.md. An import must pass every rule that covers its file.
    depguard:
      rules:
        base:
          files: ["${base-path}/shared/base/**"]
          list-mode: lax
          allow: [tenon/shared/base/]
          deny: [{pkg: tenon/, desc: the base packages import only each other}]
        api-clients:
          files:
            - ${base-path}/shared/*/*api/**
            - ${base-path}/shared/*/*/*api/**
            - ${base-path}/shared/openstack/auth/**
            - ${base-path}/shared/openstack/lookup/**
            - ${base-path}/shared/openstack/heat/template/**
            - "!$test"
          list-mode: lax
          allow:
            - tenon/shared/base/
            - tenon/shared/kubernetes/kubeapi
            - tenon/shared/openstack/auth
            - tenon/shared/openstack/cloudapi
            - tenon/shared/openstack/heat/template
          deny: [{pkg: tenon/, desc: an API client knows nothing of tasks and plans}]
        engine:
          files: ["${base-path}/shared/engine/**"]
          list-mode: lax
          allow: [tenon/shared/base/, tenon/shared/engine]
          deny: [{pkg: tenon/, desc: "the engine knows no service, front or module"}]
        openstack:
          files: ["${base-path}/shared/openstack/**"]
          list-mode: lax
          allow: [tenon/shared/base/, tenon/shared/engine, tenon/shared/openstack/]
          deny: [{pkg: tenon/, desc: "a service's packages know no other service, front or module"}]
        kubernetes:
          files: ["${base-path}/shared/kubernetes/**"]
          list-mode: lax
          allow: [tenon/shared/base/, tenon/shared/engine, tenon/shared/kubernetes/]
          deny: [{pkg: tenon/, desc: "a service's packages know no other service, front or module"}]
        fronts:
          files: ["${base-path}/shared/front/**"]
          list-mode: lax
          allow: [tenon/shared/base/, tenon/shared/engine, tenon/shared/front/]
          deny: [{pkg: tenon/, desc: a front knows no service or module}]
        modules:
          files: ["${base-path}/modules/**", "!${base-path}/modules/tenon/**", "!$test"]
          list-mode: lax
          deny: [{pkg: tenon/modules/, desc: what modules have in common belongs in shared/}]
        protocols:
          files: ["${base-path}/modules/**", "!${base-path}/modules/tenon/**", "!$test", "!**/salt.go"]
          list-mode: lax
          allow: [tenon/shared/front/module]
          deny: [{pkg: tenon/shared/front/, desc: "a module knows no protocol, except for its Salt functions in salt.go"}]
        fakes:
          files: ["!$test", "!${base-path}/shared/**/*test/**"]
          list-mode: lax
          deny:
            - {pkg: testing, desc: &fake only tests and their fakes may import this}
            - {pkg: net/http/httptest, desc: *fake}
            - {pkg: tenon/shared/base/files/filestest, desc: *fake}
            - {pkg: tenon/shared/base/transport/transporttest, desc: *fake}
            - {pkg: tenon/shared/base/value/valuetest, desc: *fake}
            - {pkg: tenon/shared/kubernetes/kubetest, desc: *fake}
            - {pkg: tenon/shared/openstack/auth/authtest, desc: *fake}
            - {pkg: tenon/shared/openstack/heat/heattest, desc: *fake}
            - {pkg: tenon/shared/openstack/sahara/saharatest, desc: *fake}
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^http\.(DefaultClient|Get|Head|Post|PostForm)$
          pkg: ^net/http$
          msg: use the module's client, whose transport refuses writes while observing
        - pattern: ^(http\.DefaultTransport|gophercloud\.ProviderClient|openstack\.(AuthenticatedClient|NewClient)|config\.NewProviderClient)$
          msg: a client of its own would bypass the gate; use the session's
        - pattern: ^transport\.AllowWrites$
          msg: only the engine allows writes
        - pattern: ^context\.(Background|TODO)$
          msg: pass on the task's context, which carries its deadline and its permission to write
        - pattern: ^(fmt\.Print.*|print|println|os\.Std(out|err)|log\..*|slog\..*)$
          msg: only a front prints; use the task's result or Progress, which are masked
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - path: _test\.go$
        linters: [forbidigo, noctx, unparam]
      - path: ^shared/engine/
        text: only the engine allows writes
      - path: ^shared/(base/transport/client|openstack/auth/gophercloud)\.go$
        text: would bypass the gate
      - path: ^(shared/front/cli|modules/tenon/generate)/
        text: pass on the task's context|only a front prints

formatters:
  enable:
    - gofumpt
  settings:
    gofumpt:
      module-path: tenon

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
