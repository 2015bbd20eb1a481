"""Docker Compose, which needs no engine to say what it would run."""

import json
import shutil
import subprocess

from tests.system.process import missing


def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            answer = subprocess.run([*command, "version"], capture_output=True)
            if answer.returncode == 0:
                return command
    return missing("Docker Compose")


def project_of(result):
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)
