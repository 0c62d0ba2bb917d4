- name: Read a template as a task's options
  tenon.cloud.sahara_template_info:
    cloud: lab
    name: example-worker
