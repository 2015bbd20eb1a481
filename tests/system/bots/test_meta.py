import subprocess
import sys

import pytest


@pytest.mark.usefixtures("numba")
def test_meta_lists_hard_bots_and_analysis_only_where_numba_is_installed(anonymous):
    assert {"hard_bots", "analysis"} <= set(anonymous.get("/meta").json()["features"])
    without = "import sys; sys.modules['numba'] = None; import django; django.setup()"
    command = [
        sys.executable,
        "-c",
        f"{without}; from config.lib.http import meta; print(*sorted(meta.features))",
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["expo_push", "mail", "web_push"]
