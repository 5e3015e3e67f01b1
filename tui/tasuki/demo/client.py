"""Stands in for an agent client, so that resuming in the demo starts nothing real."""

import sys
from contextlib import suppress

from tasuki.base.messages import t_in

if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):
        input(t_in(sys.argv[1], "demo.client", command=" ".join(sys.argv[2:])))
