"""Batches, pauses, failures and silence. The test answers for the servers."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

CONFIG = {"config": {"version": {"get_input": "version"}}}


def answering(deployment, reply, **args):
    """Run the task, and answer each server that Heat waits for with reply(label), unless None."""
    heat, answered = deployment.heat, set()
    with ThreadPoolExecutor(1) as pool:
        task = pool.submit(deployment.run, config=CONFIG, signal_transport="HEAT_SIGNAL", **args)
        while not task.done():
            time.sleep(0.5)
            for waiting in heat.request("GET", "/software_deployments")["software_deployments"]:
                label = waiting["server_id"].removeprefix(f"{deployment.name}-")
                is_new = waiting["status"] == "IN_PROGRESS" and label not in answered
                if is_new and label in args["servers"] and (answer := reply(label)):
                    answered.add(label)
                    stack = f"/stacks/{deployment.name}/{heat.show(deployment.name)['id']}"
                    heat.request("POST", f"{stack}/resources/server-{label}/signal", answer)
    return task.result(), answered


def statuses(result):
    return [server["status"] for server in result.raw["servers"].values()]


def test_twenty_servers_roll_in_batches_and_a_timeout_names_the_silent_one(deployment, heat):
    labels = [f"s{number}" for number in range(20)]
    args = {"servers": deployment.servers(*labels), "batch_size": 5}
    waiting = {"config": CONFIG, "signal_transport": "HEAT_SIGNAL", **args}
    timed_out = []

    def reply(label):
        others = [deployment.metadata(other) for other in ("s10", "s11", "s13", "s14")]
        if label == "s12" and not timed_out:
            seen = deployment.run(**waiting, timeout=1) if all(others) else None
            if not seen or statuses(seen).count("COMPLETE") < 14:
                return None
            timed_out.append(seen)
        return {"deploy_status_code": 0}

    result, _ = answering(deployment, reply, **args)

    assert "no answer yet from s12\n" in timed_out[0].outcome
    assert statuses(timed_out[0])[12:] == ["IN_PROGRESS", *["COMPLETE"] * 2, *["PENDING"] * 5]
    assert (result.outcome, statuses(result)) == ("changed", ["COMPLETE"] * 20)
    order = [(e["resource_name"], e["resource_status"]) for e in heat.events(deployment.name)]
    for number, label in enumerate(labels[5:], 5):
        started = order.index((f"server-{label}", "CREATE_IN_PROGRESS"))
        for earlier in labels[: number // 5 * 5]:
            assert order.index((f"server-{earlier}", "CREATE_COMPLETE")) < started


def test_a_failure_holds_up_the_rest_and_running_again_retries(deployment):
    args = {"servers": deployment.servers("a", "b", "c"), "batch_size": 1}

    def b_fails(label):
        return {"deploy_status_code": int(label == "b"), "deploy_stderr": f"words of {label}"}

    failed, _ = answering(deployment, b_fails, **args)
    assert "server b failed: words of b" in failed.outcome
    assert statuses(failed) == ["COMPLETE", "FAILED", "PENDING"]
    assert failed.raw["servers"]["b"]["deploy_status_code"] == 1

    again, asked = answering(deployment, lambda _: {"deploy_status_code": 0}, **args)
    assert (again.outcome, asked) == ("changed", {"b", "c"})


def test_every_round_of_changes_pauses(deployment, heat):
    args = {"servers": deployment.servers("a", "b"), "batch_size": 1, "batch_pause": 2}
    args |= {"config": CONFIG, "secret_inputs": ["version"]}
    for version, action in ((1, "CREATE"), (2, "UPDATE")):
        assert deployment.run(**args, input_values={"version": version}).outcome == "changed"
        at = {
            (event["resource_name"], event["resource_status"]): event["event_time"]
            for event in heat.events(deployment.name)
        }
        ended, began = at["server-a", f"{action}_COMPLETE"], at["server-b", f"{action}_IN_PROGRESS"]
        assert (datetime.fromisoformat(began) - datetime.fromisoformat(ended)).total_seconds() >= 2
    assert deployment.run(**args, input_values={"version": 2}).outcome == "ok"
