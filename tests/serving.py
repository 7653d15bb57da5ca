"""`rollpress serve` and `rollpress studio`, each in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


def served(root, port=0):
    """Gives the preview's address."""
    return _running("serve", root, "--port", str(port))


def studio(home, *folder):
    """Gives the studio's address, with its key. `home` stands for the user's own folder."""
    home.mkdir(exist_ok=True)
    own = dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME"), str(home))
    return _running("studio", *folder, "--port", "0", "--no-open", cwd=home, env=os.environ | own)


@contextmanager
def _running(*arguments, **options):
    command = [sys.executable, "-m", "rollpress", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
