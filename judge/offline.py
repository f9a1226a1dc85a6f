"""The switch that keeps prejudge, and the tools that it starts, off the network."""

import os

OFFLINE_VARIABLE = "PREJUDGE_OFFLINE"


def is_offline() -> bool:
    return os.environ.get(OFFLINE_VARIABLE, "") not in ("", "0")
