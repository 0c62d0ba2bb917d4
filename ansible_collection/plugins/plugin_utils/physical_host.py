"""A builtin ssh connection to a container's physical host, with that host's own settings."""

from __future__ import annotations

from itertools import chain
from typing import Any

from ansible import constants
from ansible.plugins.loader import become_loader, connection_loader

from . import containers, host_variables
from .addresses import ADDRESS_VARIABLES, address_of
from .host_variables import Variables

Reply = tuple[int, bytes, bytes]

_SUDO_PASSWORD_VARIABLES = ("ansible_become_password", "ansible_become_pass", "ansible_sudo_pass")
# ssh has no such variable: Ansible hands it over as a keyword.
_TIMEOUT = "ansible_timeout"


class PhysicalHost:
    def __init__(self, play_context: Any, name: str) -> None:
        self._name = name
        self._ssh = connection_loader.get("ansible.builtin.ssh", play_context)
        self._sudo_password: str | None = None

    def configure(
        self,
        address: str | None,
        container: str,
        keywords: Variables,
        options: Variables,
        task_variables: Variables,
    ) -> None:
        """Take ssh's options from the host's variables, and failing those from the task.

        `container` is an inventory name. `options` holds its connection variables, templated.
        """
        by_option = self._variables_by_option()
        wanted = [*ADDRESS_VARIABLES, *_SUDO_PASSWORD_VARIABLES, _TIMEOUT]
        wanted += chain(*by_option.values())
        listed = host_variables.templated(task_variables, container, self._name, wanted)
        own = listed or {}
        # A container's ssh variables are meant for its own sshd. They are used for the physical
        # host only if that host is not in the inventory.
        of_container: Variables = {}
        if listed is not None:
            of_container = host_variables.untemplated(task_variables, container) or {}

        variables = {}
        for option, names in by_option.items():
            if own.keys() & names:
                variables.update({name: own[name] for name in own.keys() & names})
            elif option != "host" and not of_container.keys() & names:
                variables.update({name: options[name] for name in options.keys() & names})
        variables["inventory_hostname"] = self._name
        if _TIMEOUT in own and "ansible_ssh_timeout" not in own:
            variables["ansible_ssh_timeout"] = own[_TIMEOUT]
        if _TIMEOUT in of_container:
            keywords = {name: value for name, value in keywords.items() if name != "timeout"}
        self._ssh.set_options(task_keys=keywords, var_options=variables)

        if address:
            self._ssh.set_option("host", address)
        elif found := address_of(own):
            self._ssh.set_option("host", found[1])

        # A terminal would alter the bytes of files, and lxc-attach would add a second terminal.
        self._ssh.set_option("use_tty", False)
        extra = self._ssh.get_option("ssh_extra_args") or ""
        self._ssh.set_option("ssh_extra_args", f"{extra} -T")

        passwords = (own[name] for name in _SUDO_PASSWORD_VARIABLES if name in own)
        self._sudo_password = next(passwords, keywords.get("become_pass"))

    def run_as_root(self, command: str, stdin: bytes | None, become: Any, may_ask: bool) -> Reply:
        """Run a command as root.

        `become` is the task's own escalation inside the command, if any. `may_ask` says that it
        may prompt for a password.
        """
        # ssh can answer one prompt only.
        if self._sudo_password and self._ssh.get_option("remote_user") != "root" and not may_ask:
            become = self._sudo()
            command = become.build_become_command(command, self._ssh._shell)
        else:
            command = containers.as_root(command)
        self._ssh.set_become_plugin(become)
        reply: Reply = self._ssh.exec_command(command, in_data=stdin, sudoable=bool(become))
        return reply

    def reset(self) -> None:
        self._ssh.reset()

    def _variables_by_option(self) -> dict[str, list[str]]:
        options = constants.config.get_configuration_definitions("connection", self._ssh._load_name)
        return {
            option: [entry["name"] for entry in definition.get("vars", [])]
            for option, definition in options.items()
        }

    def _sudo(self) -> Any:
        sudo = become_loader.get("ansible.builtin.sudo")
        # The task's become settings are meant for the container.
        settings = {"become_exe": "sudo", "become_flags": "-H -S", "become_user": "root"}
        sudo.set_options(direct={**settings, "become_pass": self._sudo_password})
        return sudo
