"""Builtin ssh, which also reaches a container by entering it from its physical host."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError, AnsibleFileNotFound
from ansible.plugins.connection import ssh

from ..plugin_utils import containers
from ..plugin_utils.containers import Container
from ..plugin_utils.host_variables import Variables
from ..plugin_utils.physical_host import PhysicalHost, Reply

DOCUMENTATION = """
name: ssh
short_description: Connect by ssh, and enter containers from their physical host
description:
  - A host is a container when its O(physical_host) is set and differs from its O(container_name).
    Its tasks connect to the physical host, with that host's own ssh settings, and enter it there.
  - Any other host is reached exactly as by P(ansible.builtin.ssh#connection).
author: The Tenon authors
extends_documentation_fragment:
  - tenon.cloud.builtin_ssh
  - connection_pipelining
options:
  physical_host:
    description: The inventory name of the host that holds the container.
    type: str
    vars:
      - name: physical_host
  physical_host_addr:
    description:
      - The physical host's address.
      - By default its entry in O(physical_host_addrs), else the first of its C(ansible_host),
        C(container_address) and C(address), else its name.
    type: str
    vars:
      - name: physical_host_addr
  physical_host_addrs:
    description: Addresses by the name of the physical host.
    type: dict
    vars:
      - name: physical_host_addrs
  container_name:
    description: The container's name on its physical host. By default its inventory name.
    type: str
    vars:
      - name: container_name
  container_tech:
    description: What runs the container, V(lxc) or V(nspawn).
    type: str
    default: lxc
    vars:
      - name: container_tech
  container_user:
    description: The user that tasks run as in the container, before any become.
    type: str
    default: root
    vars:
      - name: container_user
  chroot_path:
    description: A folder of the physical host, entered by chroot whatever O(container_tech) is.
    type: str
    vars:
      - name: chroot_path
"""


class Connection(ssh.Connection):
    _container: Container | None = None
    _physical_host: PhysicalHost | None = None
    _task_variables: Variables | None = None

    def set_options(
        self,
        task_keys: Variables | None = None,
        var_options: Variables | None = None,
        direct: Variables | None = None,
    ) -> None:
        super().set_options(task_keys=task_keys, var_options=var_options, direct=direct)
        self._keywords = {"become_pass": self._play_context.become_pass, **(task_keys or {})}
        self._option_variables = var_options or {}
        self._note_task_variables(self._option_variables)
        # A loop uses one connection for all its delegates.
        self._physical_host = None
        self._container = self._find_container()
        self.transport = ssh.Connection.transport
        if self._container:
            # Actions choose the temporary folder, and whether to become, by this user.
            self.set_option("remote_user", self._container.user)
            # An action that runs its own ssh, as synchronize does, would miss the container.
            self.transport = "tenon.cloud.ssh"

    def __copy__(self) -> Connection:
        """A copy runs commands in parallel, so it needs its own connection to the physical host."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _physical_host=None)
        return twin

    def update_vars(self, variables: dict[str, Any]) -> None:
        self._note_task_variables(variables)
        super().update_vars(variables)

    def _resolve_option_variables(self, variables: Variables, templar: Any) -> Any:
        self._note_task_variables(variables)
        return super()._resolve_option_variables(variables, templar)

    def exec_command(self, cmd: str, in_data: bytes | None = None, sudoable: bool = True) -> Any:
        if not self._container:
            return super().exec_command(cmd, in_data=in_data, sudoable=sudoable)
        return self._run_in(self._container, cmd, in_data, self.become if sudoable else None)

    def put_file(self, in_path: str, out_path: str) -> Any:
        if not self._container:
            return super().put_file(in_path, out_path)
        if not Path(in_path).exists():
            raise AnsibleFileNotFound(f"Cannot send {in_path}: the controller has no such file.")
        content = Path(in_path).read_bytes()
        command = containers.writing(out_path, empty=not content)
        return self._transfer(self._container, f"write {out_path}", command, content)

    def fetch_file(self, in_path: str, out_path: str) -> Any:
        if not self._container:
            return super().fetch_file(in_path, out_path)
        command = containers.reading(in_path)
        status, content, stderr = self._transfer(self._container, f"read {in_path}", command)
        Path(out_path).write_bytes(content)
        return status, b"", stderr

    def reset(self) -> None:
        if self._container:
            self._host_of(self._container).reset()
            self.close()
        else:
            super().reset()

    def _note_task_variables(self, variables: Variables) -> None:
        """A task passes its variables to update_vars. reset_connection uses the other callers."""
        if "hostvars" in variables:
            self._task_variables = variables

    def _inventory_name(self) -> str:
        # A delegate's inventory_hostname is that of the host that delegates. meta never delegates.
        is_meta = self._keywords.get("action", "").rpartition(".")[2] == "meta"
        delegate = None if is_meta else self._keywords.get("delegate_to")
        return str(delegate or self._option_variables.get("inventory_hostname", ""))

    def _find_container(self) -> Container | None:
        name = self.get_option("container_name") or self._inventory_name()
        physical_host = self.get_option("physical_host")
        if not physical_host or physical_host == name:
            return None
        return Container(
            name=name,
            physical_host=physical_host,
            tech=self.get_option("container_tech"),
            user=self.get_option("container_user") or "root",
            chroot_path=self.get_option("chroot_path"),
        )

    def _host_of(self, container: Container) -> PhysicalHost:
        if not self._physical_host:
            name = container.physical_host
            addresses = self.get_option("physical_host_addrs") or {}
            own_name = self._inventory_name()
            variables = self._task_variables or {}
            host = PhysicalHost(self._play_context, name)
            host.configure(
                address=self.get_option("physical_host_addr") or addresses.get(name),
                container=own_name,
                keywords=self._keywords,
                options=self._option_variables,
                task_variables=variables.get("ansible_delegated_vars", {}).get(own_name, variables),
            )
            self._physical_host = host
        return self._physical_host

    def _run_in(
        self, container: Container, command: str, stdin: bytes | None = None, become: Any = None
    ) -> Reply:
        may_ask = bool(become and become.expect_prompt()) and container.user != "root"
        host = self._host_of(container)
        try:
            status, stdout, stderr = host.run_as_root(
                container.entering(command), stdin, become, may_ask
            )
        except AnsibleConnectionFailure as error:
            if stdin and isinstance(error.__context__, BrokenPipeError):
                # Nothing read the input. If entering the container failed, this says why.
                self._run_in(container, "true")
            raise
        return status, container.own_output(stdout, stderr), stderr

    def _transfer(
        self, container: Container, purpose: str, command: str, stdin: bytes | None = None
    ) -> Reply:
        status, stdout, stderr = self._run_in(container, command, stdin)
        if status != 0:
            raise AnsibleError(
                f"Cannot {purpose} in container {container.name} as {container.user}: "
                f"{stderr.decode(errors='replace').strip()}"
            )
        return status, stdout, stderr
