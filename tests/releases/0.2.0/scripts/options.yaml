# Each entry is a task. Together they use the release's new options, where it can be, so that their effect shows.
Create a stack from files in the task:
  heat_stack: &stack
    name: example-stack
    template:
      heat_template_version: "2018-08-31"
      parameters:
        salt: {type: string, default: one}
      resources:
        key: {type: OS::Heat::RandomString, properties: {salt: {get_param: salt}}}
        group: {type: OS::Neutron::SecurityGroup, properties: {name: group}}
      outputs:
        motd: {value: {get_file: motd.txt}}
    files: {motd.txt: Welcome}
    tags: [a, b]
    on_busy: fail
    wait_timeout: 300
Refuse a replacement: {heat_stack: {<<: *stack, parameters: {salt: two}, prevent: [replace, disrupt]}}
Refuse another plan: {heat_stack: {<<: *stack, parameters: {salt: two}, expect_plan: "0123456789abcdef"}}
Except a resource: {heat_stack: {<<: *stack, parameters: {salt: two}, prevent: [{action: replace, except: [key]}]}}
Look for drift: {heat_stack: {<<: *stack, parameters: {salt: two}, drift: repair, repair_allow: [remove, resize, attach, recreate]}}
Read it by its tags: {heat_stack_info: {tags: [a, b], brief: true}}
Find none by another tag: {heat_stack_info: {tags: [a, c]}}
Read the rest: {heat_stack_info: {name: example-stack, include: [environment, files, drift]}}
Pass on its output:
  heat_stack: {name: example-reader, template: chain.yaml, parameters_from: {zone: [example-stack, motd]}}

Check it: {heat_stack_action: {name: example-reader, action: check, timeout: 300, on_busy: fail}}
Mark it healthy: {heat_stack_action: {name: example-reader, action: mark_healthy, resources: [place]}}
Cancel nothing: {heat_stack_action: {name: example-reader, action: cancel, rollback: false}}
Clear no hook: {heat_stack_action: {name: example-reader, action: clear_hook, hook: pre-update, wait: false}}
Refuse to replace: {heat_stack_action: {name: example-reader, action: replace, resources: [place], prevent: [replace]}}
Delete both: {heat_stacks: {state: absent, concurrency: 1, stacks: [{name: example-stack}, {name: example-reader}]}}

Keep a secret: {oc_secret: {name: example-first, data: {a: "1", b: "2"}, labels: {app: example-app}, generate: {key: {version: 1}}}}
Rotate a key: {oc_secret: {name: example-first, append: true, generate: {key: {version: 2}}, restart: [deployment/example-web]}}
Remove a key: {oc_secret: {name: example-first, remove_keys: [b, key]}}
Copy it: {oc_secret: {name: example-second, copy_from: {name: example-first, namespace: default}}}
Delete by a label: {oc_secret: {state: absent, label_selector: app=example-app}}
Keep two registries:
  oc_secret:
    name: example-pull
    docker_registry:
      - {server: one.example.org, username: robot, password: first-password}
      - {server: two.example.org, username: robot, password: second-password}
Refuse a wrong certificate: {oc_secret: {name: example-tls, tls: {cert: wrong, key: wrong}}}
Create a namespace: {oc_configmap: {name: settings, namespace: example-new, data: {a: "1"}, create_namespace: true}}
Own a secret:
  oc_secrets: {secrets: [{name: example-owned, data: {a: "1"}}], prune: &prune {owner: example-owner, namespaces: [default]}, concurrency: 1}
Refuse to prune it: {oc_secrets: {secrets: [], prune: {<<: *prune, allow_empty: true}, prevent: [delete]}}
Prune it: {oc_secrets: {secrets: [], prune: {<<: *prune, allow_empty: true}}}

Refuse a wrong api_key: {oc_secret: {name: example-second, state: list, api_key: wrong-token}}
Refuse a wrong ca_cert: {oc_secret: {name: example-second, state: list, ca_cert: $cert}}
Skip the check of the certificate: {oc_secret: {name: example-second, state: list, ca_cert: $cert, validate_certs: false}}
Act as a user with no rights: {oc_secret: {name: example-second, state: list, impersonate_user: nobody}}
Act as an administrator: {oc_secret: {name: example-second, state: list, impersonate_user: nobody, impersonate_groups: ["system:masters"]}}
