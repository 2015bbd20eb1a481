#!/usr/bin/env python
"""Django's commands. An installed copy has them as `shithead manage`."""

import sys

from config.commands.service import manage

if __name__ == "__main__":
    manage(sys.argv[1:])
