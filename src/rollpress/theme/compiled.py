"""Keep the bundled theme compiled, beside Python's own bytecode and on the same terms.

Compiling it is a sixth of a build of the site. A project's cache would not do: it may come with a
download, and this is code.
"""

import contextlib
from importlib.util import cache_from_source
from pathlib import Path
from types import CodeType
from zlib import crc32

import jinja2
from jinja2.bccache import Bucket

from rollpress.sources.bundle import bundled_templates

# For a process that builds many times, where the folder of bytecode cannot be written to.
_in_memory: dict[tuple[str, str, str], CodeType | None] = {}


class CompiledTheme(jinja2.FileSystemBytecodeCache):
    def __init__(self, options: object) -> None:
        """Jinja checks a template's source, but not the `options` that it was compiled with."""
        stamp = crc32(repr((jinja2.__version__, options)).encode())
        super().__init__(str(Path(cache_from_source(__file__)).parent), f"theme-{stamp}-%s.cache")

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        bundled = filename and Path(filename).is_relative_to(bundled_templates())
        return super().get_cache_key(name, filename) if bundled else ""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = _in_memory.get((self.pattern, bucket.key, bucket.checksum))
        if bucket.code is None:
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.key:
            _in_memory[self.pattern, bucket.key, bucket.checksum] = bucket.code
            with contextlib.suppress(OSError):  # An installation may be read-only.
                super().dump_bytecode(bucket)
