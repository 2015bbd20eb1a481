import re
from urllib.parse import urljoin

import httpx

from tests.system.deployments import CHECKOUT

STATIC = CHECKOUT / "games" / "web" / "static"
LINKS = re.compile(r'(?:href=|src=|from )"(/static/[^"]+|\.[^"]+\.js)"')


def assert_serves_the_table(url):
    """The page, followed through its links and imports, reaches every file and no dead one."""
    served, waiting = {}, ["/"]
    with httpx.Client(base_url=url, trust_env=False) as http:
        while waiting:
            if (path := waiting.pop()) not in served:
                served[path] = http.get(path).raise_for_status().text
                waiting += [urljoin(path, link) for link in LINKS.findall(served[path])]
    files = {f"/static/{file.relative_to(STATIC).as_posix()}" for file in STATIC.rglob("*.*")}
    assert set(served) == {"/", *files}
    assert not any("shithead" in text.lower() for text in served.values())
