"""Nova's API, conductor, scheduler and two compute hosts."""

import os

from nova import monkey_patch

# First, because the default backend is eventlet.
os.environ["OS_NOVA_DISABLE_EVENTLET_PATCHING"] = "1"
monkey_patch.patch(backend="threading")

import sys
import uuid
from pathlib import Path
from typing import Any

from nova import context, objects
from nova.api.openstack import wsgi_app
from nova.compute import rpcapi
from nova.db import migration
from nova.objects import host_mapping
from nova.service import Service
from nova.virt import fake

import broker
import sqlite
from drivers import hypervisor

_HOSTS = ("compute1", "compute2")
_API = ("osapi_compute", "nova-api-os-compute")


def make_tables(admin: Any) -> None:
    """What `nova-manage` does. Cell 0 holds the servers that no host would take."""
    migration.db_sync(database="api")
    mapped = {cell.name: cell for cell in objects.CellMappingList.get_all(admin)}
    for name, cell_id, transport, database in (
        ("cell0", objects.CellMapping.CELL0_UUID, "none:///", "nova_cell0"),
        ("cell1", str(uuid.uuid4()), "fake:/", "nova"),
    ):
        if name not in mapped:
            mapped[name] = objects.CellMapping(admin, name=name, uuid=cell_id)
            mapped[name].transport_url = transport
            mapped[name].database_connection = f"sqlite:///{database}.db?timeout=120"
            mapped[name].create()
        with context.target_cell(admin, mapped[name]) as in_cell:
            migration.db_sync(context=in_cell)


def start_workers(admin: Any) -> None:
    # Nova looks for a driver only among its own modules.
    fake.LabDriver = hypervisor.Driver
    if not Path("compute_id").exists():
        Path("compute_id").write_text(str(uuid.uuid4()))
    Service.create(binary="nova-conductor").start()
    topics = {"topic": rpcapi.RPC_TOPIC, "topic_alt": rpcapi.RPC_TOPIC_ALT}
    for host in _HOSTS:
        Service.create(binary="nova-compute", host=host, **topics).start()
    host_mapping.discover_hosts(admin)
    Service.create(binary="nova-scheduler").start()


def load() -> Any:
    sqlite.share("nova.db", "nova_api.db", "nova_cell0.db")
    broker.install()
    shipped = Path(sys.prefix, "etc", "nova", "api-paste.ini")
    Path(shipped.name).write_bytes(shipped.read_bytes())
    os.environ["OS_NOVA_CONFIG_DIR"] = os.getcwd()
    wsgi_app.init_global_data(wsgi_app._get_config_files(), *_API)
    admin = context.get_admin_context()
    make_tables(admin)
    start_workers(admin)
    return wsgi_app.init_application(*_API)
