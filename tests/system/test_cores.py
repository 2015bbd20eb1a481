"""A web process keeps its threads on one core."""

import os
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path

import pytest

from config.server import cores
from tests.system.process import wait_for

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="Needs Linux and two cores."
)


def cores_by_thread(process):
    found = []
    for thread in Path(f"/proc/{process.child.pid}/task").iterdir():
        with suppress(ProcessLookupError):
            found.append(frozenset(os.sched_getaffinity(int(thread.name))))
    return found


def test_a_web_process_gathers_all_threads_but_those_that_pick_the_core_or_do_slow_work(embedded):
    http = embedded.serve("--no-worker").player().http
    # A pool starts a thread when it first needs one. These start one in each of the slow pools.
    http.post("/auth/login")
    http.post("/replays")
    http.get(f"/games/{uuid.uuid4()}/frames")
    everywhere = os.sched_getaffinity(0)

    def gathered():
        found = cores_by_thread(embedded.web)
        narrowed = [each for each in found if each != everywhere]
        return len(narrowed) == len(found) - 4 and [len(each) for each in set(narrowed)] == [1]

    wait_for(gathered, "one core")


@pytest.mark.parametrize(("flags", "setting"), [([], "on"), (["--no-worker"], "off")])
def test_a_process_with_a_worker_or_the_setting_off_keeps_all_cores(embedded, flags, setting):
    embedded.env["SHITHEAD_ONE_CORE"] = setting
    embedded.serve(*flags).player()
    time.sleep(2 * cores.MOVE_SECONDS)
    assert set(cores_by_thread(embedded.web)) == {frozenset(os.sched_getaffinity(0))}
