"""What a server costs while nobody plays: `uv run python -m benchmarks.idle`.

A production set-up and an embedded one each have a game that waits for a person. After they have
settled, both are left alone for a minute. Statements are counted in PostgreSQL's log, BEGIN and
COMMIT among them, and commands by Redis.
"""

import tempfile
import time
from pathlib import Path

from redis import Redis

from benchmarks import rig
from tests.system.deployments import Deployment

SETTLE_SECONDS, SECONDS = 15, 60


def written_mb(process):
    lines = Path(f"/proc/{process.child.pid}/io").read_text().splitlines()
    return int(dict(line.split(": ") for line in lines)["write_bytes"]) / 1e6


def counts(service, embedded, redis):
    log = service.stores["postgres"].output
    return {
        "statements": log.count("LOG:  statement:") + log.count("LOG:  execute"),
        "Redis commands": redis.info("stats")["total_commands_processed"],
        "MB written, embedded": written_mb(embedded.web),
        "ms of CPU, embedded": sum(rig.cpu_ms(embedded).values()),
        "ms of CPU": sum((each := rig.cpu_ms(service)).values()),
        **{f"  {name}": ms for name, ms in each.items()},
    }


def main():
    with (
        rig.production() as service,
        tempfile.TemporaryDirectory() as folder,
        Deployment(folder) as embedded,
        Redis.from_url(service.env["REDIS_URL"]) as redis,
    ):
        service.execute("ALTER SYSTEM SET log_statement = 'all'")
        service.execute("SELECT pg_reload_conf()")
        embedded.stores, embedded.more_web = {}, []
        for each in service, embedded:
            each.run("manage", "migrate")  # The first start takes more memory than later ones.
            each.start().player().create(bots=["normal"])
        time.sleep(SETTLE_SECONDS)
        before = counts(service, embedded, redis)
        time.sleep(SECONDS)
        for name, count in counts(service, embedded, redis).items():
            print(f"{name:<22} {count - before[name]:8.2f}")
        for name, pid in rig.process_ids(service).items():
            print(f"MB resident, {name:<9} {rig.resident_mb(pid):8.0f}")


if __name__ == "__main__":
    main()
