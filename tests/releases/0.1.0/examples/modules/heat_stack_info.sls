{% set found = salt['heat.stack_info'](name='example-db', cloud='lab') %}

report:
  test.succeed_without_changes:
    - name: {{ found | length }} found
