"""What each writing module manages, in numbered versions. Version None is its absence.

`observe` asks the service itself, and lists every object that it finds, so that a second shows.
"""

from base64 import b64decode, b64encode

from harness import lab
from harness.kube import KubeProxy, kubeconfig_for
from harness.sahara import PLUGIN, VERSION
from harness.stack import template
from harness.tls import self_signed

# Found in every secret, however a server spells the characters after it.
SECRET = "hush-hush"
GROUPS, CLUSTERS = "node-group-templates", "cluster-templates"


def secret(version):
    return f"{SECRET}<{version}>&\"é'"


class Subject:
    # Its faults are in the trial faults-TRIAL.
    trial: str
    operations = ("create", "update", "delete")
    # Whether mending a fault may take a write that had already been made.
    repeats_writes = False

    def __init__(self, request):
        self.name = lab.unique_name()
        self.proxies = {}
        self.secrets = {SECRET, b64encode(SECRET.encode()).decode()}

    def args(self, version):
        wanted = {"state": "absent"} if version is None else self.present(version)
        return self.identity | wanted

    def expected(self, version):
        return [] if version is None else [self.stored(version)]

    def is_on_the_way(self, state, old, new):
        """Tell whether a run that failed may leave this, between two expected states."""
        return state in (old, new)

    def wait(self):
        """Return once the service has finished with a write."""


class OpenStackSubject(Subject):
    def connect(self, request, **endpoints):
        proxy_to, cloud = request.getfixturevalue("proxy_to"), lab.cloud()
        for service, url in endpoints.items():
            self.proxies[service] = proxy_to(url)
            cloud[f"{service}_endpoint_override"] = self.proxies[service].url
        self.proxies["identity"] = proxy_to(cloud["auth"]["auth_url"])
        cloud["auth"]["auth_url"] = self.proxies["identity"].url
        request.getfixturevalue("sandbox").use_clouds(lab=cloud)
        self.secrets.add(cloud["auth"]["password"])
        self.identity = {"name": self.name, "cloud": "lab"}


class HeatSubject(OpenStackSubject):
    def __init__(self, request):
        super().__init__(request)
        self.heat = request.getfixturevalue("heat")
        self.name = self.heat.new_name()
        self.connect(request, orchestration=self.heat.url)


class Stack(HeatSubject):
    module = "heat_stack"
    trial = "stack"

    def present(self, version):
        hidden = {"password": {"type": "string", "hidden": True}}
        content = template(parameters=hidden, outputs={"version": {"value": version}})
        return {"template": content, "parameters": {"password": secret(version)}}

    def stored(self, version):
        return {"version": version}

    def observe(self):
        stacks = self.heat.request("GET", f"/stacks?name={self.name}")["stacks"]
        return [self._content_or_status(stack) for stack in stacks]

    def content(self, stack):
        return self.heat.outputs(f"{self.name}/{stack['id']}")

    def is_on_the_way(self, state, old, new):
        working = ["CREATE_IN_PROGRESS", "UPDATE_IN_PROGRESS", "DELETE_IN_PROGRESS"]
        return state in (old, new, ["DELETE_COMPLETE"], *([status] for status in working))

    def wait(self):
        self.heat.wait(self.name)

    def _content_or_status(self, stack):
        is_deployed = stack["stack_status"] in ("CREATE_COMPLETE", "UPDATE_COMPLETE")
        return self.content(stack) if is_deployed else stack["stack_status"]


class Stacks(Stack):
    module = "heat_stacks"
    trial = "stacks"

    def args(self, version):
        return {"cloud": "lab", "stacks": [super().args(version)]}


class Suspension(HeatSubject):
    """An even version is a suspended stack, and an odd one a resumed one."""

    module = "heat_stack_action"
    trial = "actions"
    operations = ("update",)

    def __init__(self, request):
        super().__init__(request)
        self.heat.create(self.name, template())

    def present(self, version):
        return {"action": ["suspend", "resume"][version % 2]}

    def stored(self, version):
        return self.present(version)["action"].upper() + "_COMPLETE"

    def observe(self):
        return [self.heat.wait(self.name)["stack_status"]]

    def wait(self):
        self.heat.wait(self.name)


class Deployment(Stack):
    module = "heat_structured_deployment"
    trial = "deployment"

    def present(self, version):
        return {
            "server": self.name,
            "config": {"config": {"password": {"get_input": "password"}}},
            "input_values": {"password": secret(version)},
            "secret_inputs": ["password"],
            "signal_transport": "NO_SIGNAL",
        }

    def stored(self, version):
        return [{"password": secret(version)}]

    def content(self, _stack):
        sent = self.heat.request("GET", f"/software_deployments/metadata/{self.name}")["metadata"]
        return [config["config"] for config in sent]


class Config(HeatSubject):
    module = "heat_structured_config"
    trial = "config"

    def __init__(self, request):
        super().__init__(request)
        request.addfinalizer(self._clean_up)

    def present(self, version):
        return {"config": self.stored(version)}

    def stored(self, version):
        return {"version": version}

    def observe(self):
        return [
            self.heat.request("GET", path)["software_config"]["config"] for path in self._paths()
        ]

    def is_on_the_way(self, state, old, new):
        return state in (old, new, new + old, old + new)

    def _paths(self):
        listed = self.heat.request("GET", "/software_configs")["software_configs"]
        return [f"/software_configs/{c['id']}" for c in listed if c["name"] == self.name]

    def _clean_up(self):
        for path in self._paths():
            self.heat.request("DELETE", path)


class SaharaSubject(OpenStackSubject):
    trial = "sahara"

    def __init__(self, request):
        super().__init__(request)
        self.sahara = sahara = request.getfixturevalue("sahara")
        self.name = sahara.new_name()
        self.connect(
            request,
            data_processing=sahara.url,
            compute=sahara.compute_url,
            network=sahara.network_url,
        )

    def named(self, kind, name):
        return self.sahara.request("GET", f"/{kind}?name={name}")[kind.replace("-", "_")]


def settings(version):
    return {"Hadoop": {"fs.s3a.proxy.password": secret(version)}}


class NodeGroupTemplate(SaharaSubject):
    module = "sahara_node_group_template"

    def present(self, version):
        return {
            "plugin": PLUGIN,
            "plugin_version": VERSION,
            "node_processes": ["datanode"],
            "flavor": ("m1.tiny", "m1.small")[version % 2],
            "floating_ip_pool": "public",
            "node_configs": settings(version),
        }

    def stored(self, version):
        return ("1", "2")[version % 2], settings(version)

    def observe(self):
        return [(t["flavor_id"], t["node_configs"]) for t in self.named(GROUPS, self.name)]


class NodeGroupTemplateInUse(SaharaSubject):
    """Its update makes Sahara reset the groups of a cluster template."""

    module = "sahara_node_group_template"
    operations = ("update",)
    repeats_writes = True

    def __init__(self, request):
        super().__init__(request)
        made = self.sahara.create(GROUPS, name=self.name, **self.present(0))
        group = {"node_group_template_id": made["id"], "count": 1}
        big = {"name": "big", "flavor_id": "3", "node_configs": settings("of the group")}
        groups = [group | big, group | {"name": "plain"}]
        self.user = self.sahara.create(CLUSTERS, node_groups=groups, description="ours")["name"]

    def present(self, version):
        return {"volume_mount_prefix": f"/v{version}"}

    def stored(self, version):
        prefix = f"/v{version}"
        return "ours", [("big", "3", settings("of the group"), prefix), ("plain", "1", {}, prefix)]

    def observe(self):
        [user] = self.named(CLUSTERS, self.user)
        fields = ("name", "flavor_id", "node_configs", "volume_mount_prefix")
        groups = [tuple(group[field] for field in fields) for group in user["node_groups"]]
        return [(user["description"], sorted(groups, key=str))]

    def is_on_the_way(self, state, old, new):
        [(description, _)] = state
        return state in (old, new) or all(kept in description for kept in ("ours", "big", SECRET))


class ClusterTemplate(SaharaSubject):
    module = "sahara_cluster_template"

    def __init__(self, request):
        super().__init__(request)
        self.source = self.sahara.create(GROUPS)["name"]

    def present(self, version):
        group = {"name": self.source, "count": version + 1}
        return {"node_groups": [group], "cluster_configs": settings(version)}

    def stored(self, version):
        return [version + 1], settings(version)

    def observe(self):
        return [
            ([group["count"] for group in found["node_groups"]], found["cluster_configs"])
            for found in self.named(CLUSTERS, self.name)
        ]


class KubeSubject(Subject):
    trial = "kubernetes"

    def __init__(self, request):
        super().__init__(request)
        self.kube, sandbox = request.getfixturevalue("kube"), request.getfixturevalue("sandbox")
        # A kubeconfig's credentials are used only over TLS.
        self.certificate = self_signed(sandbox.root, "proxy")
        self.proxies["kubernetes"] = proxy = KubeProxy(self.kube, self.certificate)
        request.addfinalizer(proxy.close)
        config = kubeconfig_for(proxy.url)
        config["users"] = [{"name": "lab", "user": {"token": f"{SECRET}-token"}}]
        config["contexts"][0]["context"]["user"] = "lab"
        config["clusters"][0]["cluster"]["certificate-authority"] = self.certificate.cert
        sandbox.env["KUBECONFIG"] = str(sandbox.write("kubeconfig", config))
        self.identity = {"name": self.name, "namespace": self.kube.namespace}


class ConfigMap(KubeSubject):
    module = "oc_configmap"

    def present(self, version):
        return {"from_literal": self.stored(version)}

    def stored(self, version):
        return {"version": str(version)}

    def observe(self):
        return [found["data"] for found in self.kube.all("configmaps").values()]


class Secret(KubeSubject):
    module = "oc_secret"

    def present(self, version):
        return {"data": {"password": secret(version)}}

    def stored(self, version):
        return "Opaque", {"password": secret(version)}

    def observe(self):
        return [
            (found["type"], {key: b64decode(v).decode() for key, v in found["data"].items()})
            for found in self.kube.all("secrets").values()
        ]


class ReplacedSecret(Secret):
    """Each version has another type, and a key that only the cluster knows."""

    operations = ("update",)
    repeats_writes = True

    def __init__(self, request):
        super().__init__(request)
        kind, data = self.stored(0)
        body = {"metadata": {"name": self.name}, "type": kind, "stringData": data}
        self.kube.create("secrets", body)

    def present(self, version):
        return super().present(version) | {"type": f"v{version}", "append": True, "force": True}

    def stored(self, version):
        return f"v{version}", {"password": secret(version), "kept": secret("kept")}

    def is_on_the_way(self, state, old, new):
        copy = [("Opaque", old[0][1])]
        return state in (old, copy + old, copy, copy + new, new)


class RestartingSecret(Secret):
    """A run that has stored the data may still owe the restart."""

    operations = ("update",)
    repeats_writes = True

    def __init__(self, request):
        super().__init__(request)
        self.kube.create_deployment("web")

    def present(self, version):
        return super().present(version) | {"restart": ["deployment/web"]}

    def expected(self, version):
        return [*super().expected(version), 0 if version is None else version + 1]

    def observe(self):
        return [*super().observe(), self.kube.restarts("web")]

    def is_on_the_way(self, state, old, new):
        return state in (old, [new[0], old[1]], new)


class Secrets(Secret):
    """Each version has a secret of its own name, a copy of that, and prunes the one before."""

    module = "oc_secrets"

    def __init__(self, request):
        super().__init__(request)
        prune = {"owner": "faults", "namespaces": [self.kube.namespace], "allow_empty": True}
        # One at a time, so that the requests come in a fixed order.
        self.identity = {"namespace": self.kube.namespace, "prune": prune, "concurrency": 1}

    def args(self, version):
        source = {"name": f"test-{version or 0:012}", **super().present(version)}
        copy = {"name": "copy", "copy_from": {"name": source["name"]}}
        return self.identity | {"secrets": [] if version is None else [source, copy]}

    def expected(self, version):
        return super().expected(version) * 2

    def is_on_the_way(self, state, old, new):
        """Nothing of the old is pruned until all of the new is there."""
        keeps_old = not old or not new or old[0] in state
        return all(found in old + new for found in state) and (keeps_old or state == new)


class Link(KubeSubject):
    """The link is created for one use, and an update adds the other."""

    module = "oc_serviceaccount_secret"

    def __init__(self, request):
        super().__init__(request)
        theirs = [{"name": "theirs"}]
        account = {"metadata": {"name": "builder"}, "secrets": theirs, "imagePullSecrets": theirs}
        self.kube.create("serviceaccounts", account)
        self.identity = {
            "service_account": "builder",
            "namespace": self.kube.namespace,
            "secret": "ours",
            "for": ["mount", "pull"],
        }

    def present(self, version):
        return {} if version else {"for": "mount"}

    def expected(self, version):
        mount, pull = version is not None, bool(version)
        return [["theirs", "ours"] if linked else ["theirs"] for linked in (mount, pull)]

    def observe(self):
        account = self.kube.get("serviceaccounts", "builder")
        return [[link["name"] for link in account[f]] for f in ("secrets", "imagePullSecrets")]


SUBJECTS = [
    Secret,
    ReplacedSecret,
    ConfigMap,
    Link,
    Config,
    NodeGroupTemplate,
    NodeGroupTemplateInUse,
    ClusterTemplate,
    Stack,
    Deployment,
    Stacks,
    RestartingSecret,
    Secrets,
    Suspension,
]
