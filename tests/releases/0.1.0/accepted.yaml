# The differences from this release that corrections cause. See docs/testing.md#earlier-releases.
A plan has fewer false steps:
  - "results/salt > state.apply manual/salt-readme-1 > * > comment: was *may update  message*, is *~ update  message*"
  - "results/salt > state.apply manual/salt-readme-1 > * > plan > resources > 0 > certain: was false, is true"
  - "results/options > Create it again > result > diff > prepared: was *1 to delete*, is *no resource is touched*"
  - "results/options > Create it again > result > plan > resources: was *on_failed: recreate*, is []"
Check mode returns the outputs that a write would give:
  - "results/salt > state.apply greeting test=True > * > outputs: was {}, is *(known after apply: tenon greeting.message)*"
  - "results/commands > * --check --diff > result > output > outputs: was {}, is *(known after apply: tenon web.message)*"
Ansible shows a template's diff as YAML:
  - "results/ansible > * > result > diff > after > template: is missing"
  - "results/ansible > * > result > diff > prepared: was \"Plan: *, is \"--- before: template*\\nPlan: *"
Two options take more than before:
  - 'surface/ansible > modules > * > options > kubeconfig > type: was "str", is "raw"'
  - 'surface/ansible > modules > oc_secret > options > docker_registry > type: was "dict", is "list"'
