import pytest

from rollpress.readers.files import read_file


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as the named file; gives its tables and problems."""

    def run(name, content, overrides=None):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        file, problems = read_file(path, name, overrides)
        return file.tables, problems

    return run
