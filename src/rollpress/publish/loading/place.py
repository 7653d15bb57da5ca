"""What is built is a project's folder, or one manuscript."""

from pathlib import Path

from rollpress.publish.cache import Cache
from rollpress.readers.word.files import WORD_SUFFIXES
from rollpress.sources.folder import ProjectFiles


def is_manuscript(project: Path) -> bool:
    return project.suffix.lower() in (".md", ".markdown", *WORD_SUFFIXES) and not project.is_dir()


def files_of(project: Path, cache: Cache | None = None) -> ProjectFiles:
    root = project.parent if is_manuscript(project) else project
    return ProjectFiles(root, cache.keep) if cache else ProjectFiles(root)
