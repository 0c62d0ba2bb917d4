- id: tenon-lint
  name: tenon lint
  description: Finds the mistakes in Heat templates, without a cloud.
  entry: tenon lint --skip-other-files
  language: golang
  files: \.(ya?ml|template|json)$
  # One process reports a mistake in a nested template once.
  require_serial: true
