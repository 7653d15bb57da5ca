import pytest

from rollpress.model.settings import Settings
from rollpress.model.table import TableSettings
from rollpress.readers.files import read_file


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as the named file; gives its tables and problems."""

    def run(name, content, **overrides):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        file, problems = read_file(path, name, Settings(tables={name: TableSettings(**overrides)}))
        return file.tables, problems

    return run
