"""The templates: the project's own first, then its theme's, then the basic ones."""

import os
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import (
    ChoiceLoader,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
    Undefined,
    UndefinedError,
    sandbox,
    select_autoescape,
)
from jinja2.loaders import split_template_path
from jinja2.runtime import LoopContext
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from rollpress.model.design import design_of
from rollpress.model.document import all_reworded
from rollpress.model.problem import Mistake, Problem, Stopped
from rollpress.model.section import Section
from rollpress.readers.short import blocks
from rollpress.regex import regex
from rollpress.sources.bundle import bundled_templates
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.themes import THEMES
from rollpress.text.quotation import curled
from rollpress.text.words import listed, say, say_count, spoken_now
from rollpress.theme.compiled import CompiledTheme
from rollpress.theme.drawings import drawing
from rollpress.theme.fitting import fitted, in_even_lines
from rollpress.theme.markup import Typesetter

SCRIPTS = "site/scripts"
# Indents, and lines that are blank or a comment. No bundled script has a string of several lines.
_UNNEEDED = regex(r"(?m)^ *(?://.*|/\*\*.*\*/)?\n|^ +")
ESCAPED = ("html", "svg")
# Folding constants would take a third of the time to compile, and gains nothing here.
SYNTAX = {"trim_blocks": True, "lstrip_blocks": True, "optimized": False}
# After a suit, this sign asks for the system's emoji in place of the book's own drawing.
_AS_EMOJI = regex("\ufe0f(?<=[♠-♧]\ufe0f)")


class _ThemeSandbox(SandboxedEnvironment):
    """Judges each field of a dataclass once, and not again for each of thousands of entries."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._passed: set[tuple[type, str]] = set()

    def getattr(self, obj: Any, attribute: str) -> Any:
        if (key := (type(obj), attribute)) in self._passed:
            value = getattr(obj, attribute)
            if not callable(value):
                return value
        value = super().getattr(obj, attribute)
        fields = getattr(key[0], "__dataclass_fields__", ())
        counts = key == (LoopContext, "index0")
        if (counts or attribute in fields) and not isinstance(value, Undefined):
            self._passed.add(key)
        return value


def _in_html(speak: Callable[..., str]) -> Callable[..., Markup]:
    """The sentence is text, whoever worded it; a value that is HTML already stays so."""

    def spoken(*sentence: object, **values: object) -> Markup:
        if not values:
            return escape(speak(*sentence))
        slots = {name: f"\ufdd1{name}\ufdd1" for name in values}
        pieces = speak(*sentence, **slots).split("\ufdd1")
        return Markup().join(escape(values[p] if n % 2 else p) for n, p in enumerate(pieces))

    return spoken


class Theme:
    """An override reaches the template that it replaces as `theme/<name>`, and the project's own
    theme reaches the bundled one as `base/<name>`."""

    def __init__(self, root: Path, typesetter: Typesetter) -> None:
        self.root, book = root.resolve(), typesetter.links.book
        design = design_of(book.settings)
        # The project's folders of templates, the one that wins first.
        self._own = ([] if book.single else ["templates"]) + ([design.own] if design.own else [])
        self._read: dict[str, str] = {}  # The files of theirs that were used, by template name.
        bundled = FileSystemLoader([*reversed(design.bundled), bundled_templates()])
        own_theme = FunctionLoader(partial(self._own_source, [design.own] if design.own else []))
        beneath = {"theme": ChoiceLoader([own_theme, bundled]), "base": bundled, "own": own_theme}
        own = FunctionLoader(partial(self._own_source, self._own))
        self._loader = ChoiceLoader([own, bundled, PrefixLoader(beneath)])
        self.environment = _ThemeSandbox(
            loader=self._loader,
            bytecode_cache=CompiledTheme((ESCAPED, SYNTAX)),
            autoescape=select_autoescape(ESCAPED),
            undefined=StrictUndefined,
            auto_reload=False,
            **SYNTAX,
        )
        self.environment.filters.update(
            inline=typesetter.inline,
            phrase=typesetter.phrase,
            anchor=typesetter.anchor,
            picture=typesetter.links.picture,
            prose=self._prose,
            listed=listed,
            in_even_lines=in_even_lines,
        )
        self._medium = "print" if typesetter.links.on_paper else "site"
        layers = [f"{THEMES}/{folder.name}" for folder in design.bundled] + ["own"]
        self.environment.globals.update(book=book, layers=layers, drawing=drawing, fitted=fitted)
        self.environment.globals.update(cover_lettering=typesetter.links.cover_lettering)
        # In WeasyPrint `padding-inline-start` outranks a later `padding`, so print names the side.
        sides = ("right", "left") if book.paper.right_to_left else ("left", "right")
        self.environment.globals.update(start=sides[0], end=sides[1])
        self.environment.globals.update(say=_in_html(say), say_count=_in_html(say_count))

    def render(self, name: str, values: Mapping[str, object]) -> str:
        try:
            return _AS_EMOJI.sub("", self.environment.get_template(name).render(values))
        except Stopped:
            raise
        except Exception as error:  # A template can raise anything that Python can.
            if problem := self._locate(name, error):
                raise Stopped(problem) from error
            raise

    def overrides(self, name: str) -> bool:
        return any(os.path.lexists(self.root / own / name) for own in self._own)

    def own_files(self, folder: str) -> list[str]:
        """The names of the project's templates in this folder."""
        paths = (path for own in self._own for path in (self.root / own / folder).glob("[!.]*"))
        return sorted({path.name for path in paths})

    def scripts(self) -> dict[str, str]:
        """The site's scripts, the project's own included, by file name. They are not templates."""
        top = bundled_templates()
        paths = {p.name: p.relative_to(top).as_posix() for p in (top / SCRIPTS).glob("*/*.js")}
        own = (name for name in self.own_files(SCRIPTS) if name.endswith(".js"))
        scripts = {name: _UNNEEDED.sub("", self.source(path)) for name, path in paths.items()}
        scripts |= {name: self.source(f"{SCRIPTS}/{name}") for name in own}
        return dict(sorted(scripts.items()))

    def source(self, name: str) -> str:
        return self._loader.get_source(self.environment, name)[0]

    def _prose(self, text: str, source: Section) -> Markup:
        flow = self.environment.getattr(self.environment.get_template("flow.html").module, "flow")
        elements = all_reworded(blocks(text), lambda words: curled(words, spoken_now().marks))
        return Markup(flow(elements, source, self._medium))

    def _own_source(self, folders: list[str], name: str) -> tuple[str, str, None] | None:
        """Read as the project's pictures are, so that a link cannot lead out of its folder."""
        paths = (self.root.joinpath(folder, *split_template_path(name)) for folder in folders)
        if not (path := next(filter(os.path.lexists, paths), None)):
            return None
        file = self._read[name] = path.relative_to(self.root).as_posix()
        try:
            return ProjectFiles(self.root).read(file).decode("utf-8-sig"), str(path), None
        except UnicodeError:
            mistake = Mistake(
                "it is not saved as UTF-8",
                "save it again with that encoding",
                code="wrong-encoding",
            )
        except Mistake as refusal:
            mistake = refusal
        raise Stopped(mistake.at(file))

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
            hint += "; in a theme's folder, put `base/`"
        for path, line in reversed(places):
            if any(path.is_relative_to(self.root / own) for own in self._own):
                file = path.relative_to(self.root).as_posix()
                return Problem(file, line, "error", message, hint, code="bad-template")
        # A bundled template failed, because an override lacks a macro or a parameter that it uses.
        is_miscalled = isinstance(error, TypeError) and frames[-1].filename == sandbox.__file__
        if (isinstance(error, UndefinedError) or is_miscalled) and self._read:
            named = [file for name, file in self._read.items() if f"'{name}'" in message]
            return Problem(
                (named or [*self._read.values()])[-1],
                1,
                "error",
                message,
                hint,
                code="bad-template",
            )
        return None
