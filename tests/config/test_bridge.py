from config.server import request_pools


def test_a_token_is_one_caller_however_its_header_is_spelled(through_asgi, monkeypatch):
    callers, run = [], request_pools.run

    def note(pool, caller, work):
        callers.append(caller)
        return run(pool, caller, work)

    monkeypatch.setattr(request_pools, "run", note)
    for header in ("Bearer abc", "bEARER   abc"):
        through_asgi("POST", "/replays", headers={"Authorization": header})
    assert callers == ["abc", "abc"]
