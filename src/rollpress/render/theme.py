"""The templates: the project's own first, then the bundled theme."""

import traceback
from collections.abc import Mapping
from pathlib import Path

from jinja2 import (
    ChoiceLoader,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
    select_autoescape,
)
from jinja2.sandbox import SandboxedEnvironment

from rollpress.model.problem import Problem, Stopped
from rollpress.render.files import bundled_templates
from rollpress.render.markup import Typesetter


class Theme:
    """An override reaches the template that it replaces as `theme/<name>`."""

    def __init__(self, root: Path, typesetter: Typesetter) -> None:
        self.own = root.resolve() / "templates"
        bundled = FileSystemLoader(bundled_templates())
        self.environment = SandboxedEnvironment(
            loader=ChoiceLoader(
                [FileSystemLoader(self.own, "utf-8-sig"), bundled, PrefixLoader({"theme": bundled})]
            ),
            autoescape=select_autoescape(["html", "svg"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.filters.update(inline=typesetter.inline, prose=typesetter.prose)

    def render(self, name: str, values: Mapping[str, object]) -> str:
        try:
            return self.environment.get_template(name).render(values)
        except Exception as error:  # A template can raise anything that Python can.
            if problem := self._locate(name, error):
                raise Stopped(problem) from error
            raise

    def _locate(self, name: str, error: Exception) -> Problem | None:
        """The place in the project's own templates, or None if they are not to blame."""
        frames = traceback.extract_tb(error.__traceback__)
        places = [(Path(frame.filename), frame.lineno) for frame in frames]
        message, hint = str(error), "correct the template, or delete it to use the bundled one"
        if isinstance(error, TemplateSyntaxError):
            places.append((Path(error.filename or name), error.lineno))
            message = error.message or message
        elif isinstance(error, TemplateNotFound):
            message = f"there is no template `{error.name}`"
        elif isinstance(error, RecursionError):
            message = "the template includes or extends itself"
            hint = 'put `theme/` before the name to reach the original: "theme/site/base.html"'
        elif isinstance(error, UnicodeError):
            message, hint = "a template is not saved as UTF-8", "save it again with that encoding"
            places.append((self.own, None))
        for path, line in reversed(places):
            if path.is_relative_to(self.own):
                file = path.relative_to(self.own.parent).as_posix()
                return Problem(file, line, "error", message, hint)
        return None
