"""The time and memory of a whole process."""

import json
import subprocess
import sys
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small process stands between.
LAUNCHER = """
import json, os, subprocess, sys, time
start = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(process.pid, 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
print(json.dumps([wall, cpu, megabytes, os.waitstatus_to_exitcode(status)]))
"""


class Cost(NamedTuple):
    wall: float
    # Of the process and its children together; megabytes are those of the largest.
    cpu: float
    megabytes: float
    status: int
    said: str


def measure(*command: object, folder: str | None = None) -> Cost:
    call = [sys.executable, "-c", LAUNCHER, *map(str, command)]
    done = subprocess.run(call, cwd=folder, capture_output=True, text=True, check=True)
    return Cost(*json.loads(done.stdout), done.stderr)


def run(*command: object) -> Cost:
    """Stops the benchmark if the command fails."""
    cost = measure(*command)
    if cost.status:
        sys.exit(f"failed: {command}\n{cost.said}")
    return cost


def rollpress(*arguments: object) -> Cost:
    return run(sys.executable, "-m", "rollpress", *arguments)
