"""Each piece of config/workers that builds on the internals of Celery or Kombu still works."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import Mock

import pytest
from celery.worker import consumer, state
from kombu import Connection

from config.celery import app
from config.lib.queues import enqueue
from config.lib.redis import breaker
from config.workers import internals, memory

PATIENCE = 30


@pytest.fixture
def pool():
    started = internals.Pool(1, app=app)
    started.start()
    yield started
    started.stop()


def apply(pool, work):
    pool.apply_async(work, callback=Mock())


def test_the_pool_takes_a_task_only_when_a_thread_is_free(pool):
    gate, done = threading.Event(), []
    apply(pool, lambda: gate.wait(PATIENCE))
    with ThreadPoolExecutor() as thread:
        second = thread.submit(apply, pool, lambda: done.append("second"))
        with pytest.raises(TimeoutError):
            second.result(0.1)
        gate.set()
    pool.stop()
    assert done == ["second"]


def test_the_pool_logs_a_task_that_breaks_out_and_goes_on(pool, caplog):
    done = []
    apply(pool, lambda: 1 / 0)
    apply(pool, lambda: done.append("next"))
    pool.stop()
    assert done == ["next"]
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


def test_a_stopped_pool_drops_tasks_quietly(pool):
    pool.stop()
    task = Mock()
    for _ in range(2):
        apply(pool, task)
    assert not task.called


@pytest.mark.parametrize(
    "name", ["loop_args", "ensure_connected", "on_connection_error_after_connected"]
)
def test_celery_still_has_the_methods_that_the_consumer_overrides(name):
    assert name in vars(internals.Consumer)
    assert name in vars(consumer.Consumer)


def test_a_worker_runs_only_its_own_queue_and_ends_when_told(transactional_db, monkeypatch):
    monkeypatch.setattr(memory, "consumed", {"push"})
    monkeypatch.setattr(state, "should_stop", None)
    breaker.reset()
    ran = queue.SimpleQueue()
    monkeypatch.setattr(app.tasks["heartbeat"], "run", ran.put)
    worker = internals.worker_for("mail")
    assert worker.timer.schedule.max_interval == 0.02

    def work():
        with suppress(SystemExit):
            worker.start()

    enqueue("heartbeat", "another queue", queue="push")
    enqueue("heartbeat", "later", queue="mail", countdown=0.3)
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    assert ran.get(timeout=PATIENCE) == "later"
    internals.stop_workers()
    thread.join(PATIENCE)
    assert not thread.is_alive()
    assert ran.empty()


def test_the_embedded_broker_keeps_only_what_is_read_and_never_polls(monkeypatch):
    monkeypatch.setattr(memory, "consumed", {"read"})
    monkeypatch.setattr("kombu.transport.virtual.base.sleep", Mock(side_effect=AssertionError))
    with Connection(transport=memory.Transport) as connection:
        read, unread = connection.SimpleQueue("read"), connection.SimpleQueue("unread")
        unread.put("dropped")
        assert unread.qsize() == 0
        with pytest.raises(queue.Empty):
            read.get(timeout=0.01)
        read.put("kept")
        assert read.get(timeout=PATIENCE).payload == "kept"
