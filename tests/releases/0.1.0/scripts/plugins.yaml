# The ssh that this runs is a stand-in, which only logs its command line.
- hosts: remote
  serial: 1
  tasks:
    - name: The ssh command
      raw: "true {{ inventory_hostname }}"

- hosts: lxc
  strategy: tenon.cloud.linear
  vars: {ansible_pipelining: true}
  tasks:
    - name: The strategy gives physical_host_addrs
      debug: {var: physical_host_addrs}
    - name: It skips a task
      debug:
      when: false
      register: skipped
    - name: The skipped task has a result
      debug: {msg: "{{ skipped is skipped }}"}
    - name: A delegated task is pipelined
      shell: &how grep -q AnsiballZ /proc/$PPID/cmdline && echo copied || echo pipelined
      delegate_to: localhost
    - name: With tenon_delegate_pipelining false it is not
      shell: *how
      delegate_to: localhost
      vars: {tenon_delegate_pipelining: false}

- hosts: localhost
  vars:
    tenon_binary: wrapper
    tenon_cache_dir: "{{ playbook_dir }}/cache"
  tasks:
    - name: Run a binary of one's own, from a folder of one's own
      tenon.cloud.heat_stack_info: {cloud: lab, name: no-such-stack}
