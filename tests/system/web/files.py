import re
from urllib.parse import urljoin

import httpx

from tests.system.deployments import CHECKOUT

STATIC = CHECKOUT / "games" / "web" / "static"
LIBRARY = CHECKOUT / "clients" / "js" / "src"
ROOTS = ["/", "/offline", "/manifest.webmanifest", "/service-worker.js"]
FOR_REACT = {"/static/palace-client/react.js", "/static/palace-client/table.js"}
TYPE_IMPORTS = re.compile(r"/\*\* @import .*")
LINKS = re.compile(r'(?:href=|src=|from |"src": |icon: |badge: )"(/static/[^"]+|\.[^"]+\.js)"')


def assert_serves_the_table(url):
    """The page, followed through its links and imports, reaches every file and no dead one."""
    served, waiting = {}, [*ROOTS]
    with httpx.Client(base_url=url, trust_env=False) as http:
        while waiting:
            if (path := waiting.pop()) not in served:
                served[path] = http.get(path).raise_for_status().text
                code = TYPE_IMPORTS.sub("", served[path])
                waiting += [urljoin(path, link) for link in LINKS.findall(code)]
    needed = (file for file in STATIC.rglob("*.*") if file.suffix != ".ts")
    files = {f"/static/{file.relative_to(STATIC).as_posix()}" for file in needed}
    library = {f"/static/palace-client/{file.name}" for file in LIBRARY.glob("*.js")}
    assert set(served) == {*ROOTS, *files, *library} - FOR_REACT
    assert not any("shithead" in text.lower() for text in served.values())
