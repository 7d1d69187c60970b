#!/usr/bin/env python
"""The `kibitz` command, run from a checkout."""

from leagues.cli import main

if __name__ == "__main__":
    main()
