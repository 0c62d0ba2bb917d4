version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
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
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^http\.(DefaultClient|Get|Head|Post|PostForm)$
          pkg: ^net/http$
          msg: use the module's client, whose transport refuses writes while observing
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - path: _test\.go$
        linters: [forbidigo, noctx, unparam]

formatters:
  enable:
    - gofumpt
  settings:
    gofumpt:
      module-path: tenon

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
