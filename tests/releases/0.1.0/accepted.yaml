# The differences from this release that corrections cause. See docs/testing.md#earlier-releases.
A plan has fewer false steps:
  - "results/salt > state.apply manual/salt-readme-1 > * > comment: was *may update  message*, is *~ update  message*"
  - "results/salt > state.apply manual/salt-readme-1 > * > plan > resources > 0 > certain: was false, is true"
  - "results/options > Create it again > result > diff > prepared: was *1 to delete*, is *no resource is touched*"
  - "results/options > Create it again > result > plan > resources: was *on_failed: recreate*, is []"
