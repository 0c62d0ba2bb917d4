# The addresses, and the values that start with "the-", are looked for in the command line of ssh.
remote:
  vars: {ansible_connection: tenon.cloud.ssh}
  hosts:
    metal: {ansible_host: 127.0.0.10, ansible_user: the-login}
    lxc: {physical_host: metal, container_name: the-name}
    nspawn: {physical_host: metal, container_tech: nspawn}
    jail: {physical_host: metal, chroot_path: /srv/the-root, container_user: the-user}
    by_addr: {physical_host: metal, physical_host_addr: 127.0.0.13}
    by_addrs: {physical_host: metal, physical_host_addrs: {metal: 127.0.0.14}}
    by_container_address: {physical_host: metal_by_container_address}
    by_address: {physical_host: metal_by_address}
others:
  hosts:
    metal_by_container_address: {container_address: 127.0.0.11}
    metal_by_address: {address: 127.0.0.12}
    localhost: {ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
