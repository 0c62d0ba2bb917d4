{% set found = salt['sahara_template_info.list']('example-worker', cloud='lab') %}

report:
  test.succeed_without_changes:
    - name: {{ found.node_group_templates | length }} found
