"""What holds without a browser."""

import json

from tests.system.deployments import CHECKOUT
from tests.system.web.files import STATIC, assert_serves_the_table


def test_the_server_has_every_file_that_the_page_needs(server):
    assert_serves_the_table(server.url)


def test_preact_is_checked_with_the_types_of_the_version_that_is_served():
    version = json.loads((CHECKOUT / "package.json").read_text())["devDependencies"]["preact"]
    vendored = {file.name for file in STATIC.glob("web/vendor/preact*")}
    assert vendored == {f"preact-{version}.js", f"preact-{version}.d.ts"}
