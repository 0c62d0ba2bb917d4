"""Nova's own fake hypervisor, made fit for a lab that is used for long and restarted."""

import uuid
from typing import Any

from nova import context, objects
from nova.virt import fake


class Driver(fake.FakeDriver):
    capabilities = fake.FakeDriver.capabilities | {"supports_migrate_to_same_host": True}

    def init_host(self, host: str) -> None:
        """Remember the servers from before a restart."""
        super().init_host(host)
        for server in objects.InstanceList.get_by_host(context.get_admin_context(), host):
            self.instances[server.uuid] = fake.FakeInstance(
                server.name, server.power_state, server.uuid
            )

    # Nova gives all hosts in one process the same node id, and Placement needs them to differ.
    def get_nodenames_by_uuid(self, refresh: bool = False) -> dict[str, str]:
        return {_node_id(name): name for name in self.get_available_nodes()}

    def get_available_resource(self, nodename: str) -> Any:
        return super().get_available_resource(nodename) | {"uuid": _node_id(nodename)}

    # Nova's fake never forgets a deleted server's ports, and then refuses to attach them again.
    def attach_interface(self, *_: object) -> None:
        pass

    def detach_interface(self, *_: object) -> None:
        pass

    def get_host_ip_addr(self) -> str:
        return "127.0.0.1"


def _node_id(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_DNS, name))
