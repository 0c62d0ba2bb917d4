example-keys:
  heat_stack_action.run:
    - cloud: lab
    - action: suspend
