"""Serves a few read-only calls of Nova and Neutron, as their API references describe them.

Nova is below /compute and Neutron below /networking. Every project sees the same things, and
owns all of them but the network `public`.
"""

import configparser
import functools
import json
import logging
import sys
import urllib.error
import urllib.request
from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs, urlencode
from wsgiref.util import application_uri, request_uri

import hosting

Json = dict[str, Any]

_PAGE_SIZE = 2
_FLAVORS = ("m1.tiny", "m1.small", "m1.medium", "twin", "twin")
_NETWORKS = ("public", "private", "twin", "twin")
_SECURITY_GROUPS = ("default", "web", "db", "twin", "twin")
_OPERATORS_PROJECT = "0" * 32
_ZONE = {"zoneName": "nova", "zoneState": {"available": True}, "hosts": None}
_NOVA_FAULTS = {HTTPStatus.BAD_REQUEST: "badRequest", HTTPStatus.NOT_FOUND: "itemNotFound"}


class RefusalError(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class Request:
    def __init__(self, environ: Json) -> None:
        self.method: str = environ["REQUEST_METHOD"]
        self.root = application_uri(environ).rstrip("/")
        self.url = request_uri(environ, include_query=False)
        self.path: list[str] = environ["PATH_INFO"].strip("/").split("/")
        self.query = parse_qs(environ.get("QUERY_STRING", ""))
        self.token: str = environ.get("HTTP_X_AUTH_TOKEN", "")
        self.client: str = environ.get("HTTP_USER_AGENT", "")


def application(environ: Json, start_response: Callable[..., Any]) -> list[bytes]:
    request = Request(environ)
    try:
        status, body = HTTPStatus.OK, _answer(request)
    except RefusalError as refusal:
        status, body = refusal.status, _fault(request, refusal)
    start_response(f"{status.value} {status.phrase}", [("Content-Type", "application/json")])
    return [json.dumps(body).encode()]


def _answer(request: Request) -> Json:
    if request.method != "GET":
        raise RefusalError(HTTPStatus.METHOD_NOT_ALLOWED, "The lab's stand-in is read-only.")
    match request.path:
        case ["compute"]:
            return {"versions": [_nova_version(request)]}
        case ["compute", "v2.1"]:
            return {"version": _nova_version(request)}
        case ["compute", "v2.1", *path]:
            _project_of(request.token)
            return _nova(request, path)
        case ["networking"]:
            links = [{"rel": "self", "href": f"{request.root}/networking/v2.0/"}]
            return {"versions": [{"id": "v2.0", "status": "CURRENT", "links": links}]}
        case ["networking", "v2.0", *path]:
            return _neutron(request, path, _project_of(request.token))
    raise _no_such_path()


def _nova_version(request: Request) -> Json:
    links = [{"rel": "self", "href": f"{request.root}/compute/v2.1/"}]
    microversions = {"min_version": "2.1", "version": "2.1"}
    return {"id": "v2.1", "status": "CURRENT", "links": links, **microversions}


def _nova(request: Request, path: list[str]) -> Json:
    flavors = [_flavor(request, number, name) for number, name in enumerate(_FLAVORS, 1)]
    # Sahara reads only the first page, so its client gets Nova's real page size.
    size = 1000 if request.client == "python-novaclient" else _PAGE_SIZE
    match path:
        case ["flavors"]:
            brief = [{key: flavor[key] for key in ("id", "name", "links")} for flavor in flavors]
            return _page(request, "flavors", brief, size)
        case ["flavors", "detail"]:
            return _page(request, "flavors", flavors, size)
        case ["flavors", flavor_id]:
            return {"flavor": _find("Flavor", flavors, flavor_id)}
        case ["os-availability-zone"]:
            return {"availabilityZoneInfo": [_ZONE]}
    raise _no_such_path()


def _neutron(request: Request, path: list[str], project: str) -> Json:
    networks = [_network(number, name, project) for number, name in enumerate(_NETWORKS, 1)]
    groups = [_group(number, name, project) for number, name in enumerate(_SECURITY_GROUPS, 1)]
    match path:
        case ["networks"]:
            return _page(request, "networks", _filter(request, networks), _PAGE_SIZE)
        case ["networks", network_id]:
            return {"network": _find("Network", networks, network_id)}
        case ["security-groups"]:
            return _page(request, "security_groups", _filter(request, groups), _PAGE_SIZE)
        case ["security-groups", group_id]:
            return {"security_group": _find("Security group", groups, group_id)}
    raise _no_such_path()


def _flavor(request: Request, number: int, name: str) -> Json:
    return {
        "id": str(number),
        "name": name,
        "vcpus": number,
        "ram": 1024 * number,
        "disk": 10 * number,
        "swap": "",
        "OS-FLV-EXT-DATA:ephemeral": 0,
        "os-flavor-access:is_public": True,
        "links": [{"rel": "self", "href": f"{request.root}/compute/v2.1/flavors/{number}"}],
    }


def _network(number: int, name: str, project: str) -> Json:
    external = name == "public"
    owner = _OPERATORS_PROJECT if external else project
    return {
        "id": f"aaaaaaaa-0000-4000-8000-{number:012}",
        "name": name,
        "project_id": owner,
        "tenant_id": owner,
        "router:external": external,
        "shared": False,
        "status": "ACTIVE",
        "subnets": [],
    }


def _group(number: int, name: str, project: str) -> Json:
    return {
        "id": f"bbbbbbbb-0000-4000-8000-{number:012}",
        "name": name,
        "project_id": project,
        "tenant_id": project,
        "description": "",
        "security_group_rules": [],
    }


def _filter(request: Request, items: list[Json]) -> list[Json]:
    """A filter that is given twice matches either value."""
    for key in request.query.keys() & {"id", "name", "project_id", "tenant_id"}:
        items = [item for item in items if item[key] in request.query[key]]
    return items


def _page(request: Request, key: str, items: list[Json], largest: int) -> Json:
    """A full page links to the next, even if that one is empty."""
    [*_, limit] = request.query.get("limit", ["0"])
    if not limit.isdecimal():
        raise RefusalError(HTTPStatus.BAD_REQUEST, "limit must be an integer, 0 or greater")
    size = min(int(limit) or largest, largest)

    if "marker" in request.query:
        [*_, marker] = request.query["marker"]
        ids = [item["id"] for item in items]
        if marker not in ids:
            raise RefusalError(HTTPStatus.BAD_REQUEST, f"marker [{marker}] not found")
        items = items[ids.index(marker) + 1 :]

    page = items[:size]
    if len(page) < size:
        return {key: page}
    query = urlencode(request.query | {"marker": [page[-1]["id"]]}, doseq=True)
    return {key: page, f"{key}_links": [{"rel": "next", "href": f"{request.url}?{query}"}]}


def _find(kind: str, items: list[Json], item_id: str) -> Json:
    for item in items:
        if item["id"] == item_id:
            return item
    raise RefusalError(HTTPStatus.NOT_FOUND, f"{kind} {item_id} could not be found.")


def _no_such_path() -> RefusalError:
    return RefusalError(HTTPStatus.NOT_FOUND, "The resource could not be found.")


def _fault(request: Request, refusal: RefusalError) -> Json:
    status, message = refusal.status, str(refusal)
    if status == HTTPStatus.UNAUTHORIZED:
        return {"error": {"code": status, "title": status.phrase, "message": message}}
    if request.path[0] == "networking":
        kind = "HTTP" + status.phrase.replace(" ", "")
        return {"NeutronError": {"type": kind, "message": message, "detail": ""}}
    return {_NOVA_FAULTS.get(status, "computeFault"): {"code": status, "message": message}}


@functools.lru_cache
def _project_of(token: str) -> str:
    config = configparser.ConfigParser(interpolation=None)
    config.read("standin.conf")
    question = urllib.request.Request(
        config["keystone"]["url"] + "/auth/tokens?nocatalog",
        headers={"X-Auth-Token": token, "X-Subject-Token": token},
    )
    try:
        with urllib.request.urlopen(question) as reply:
            return str(json.load(reply)["token"]["project"]["id"])
    except (urllib.error.HTTPError, KeyError) as error:
        message = "The request you have made requires authentication."
        raise RefusalError(HTTPStatus.UNAUTHORIZED, message) from error


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    hosting.confine_to_loopback()
    hosting.serve(application, int(sys.argv[1]))
