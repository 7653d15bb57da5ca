"""The pages that are gamebooks. Their kind is imported only if there is one."""

import re
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from rollpress.model.document import Code, Flow, inlines_of_flow, walk
from rollpress.model.inlines import Anchor, Inline, Link, WikiLink
from rollpress.model.problem import Report
from rollpress.model.project import Manuscript, Project, RulesFile, TableFile
from rollpress.model.records import RecordList
from rollpress.sources.nodes import Node
from rollpress.tables.references.scripts import Directory
from rollpress.text.names import slug


def with_gamebook(page: Manuscript, asked: Node | None, report: Report) -> Manuscript:
    """`asked` is the `gamebook` of its front matter. A block of that name does as well."""
    if asked and str(asked.value).lower() in ("false", "no", "off"):
        return page
    codes = [each for each in walk(page.flow) if isinstance(each, Code)]
    if asked or any(code.language.lower() == "gamebook" for code in codes):
        from rollpress.kinds.gamebook.reading import as_gamebook

        return as_gamebook(page, asked, report)
    steps = (code for code in codes if code.language == "steps")
    if code := next((c for c in steps if re.search(r"(?m)(^- |: )(go|end) \w", c.text)), None):
        message = "this page is not a gamebook, so these steps would print"
        hint = "put `gamebook: true` between two lines of `---` at its top, or `gamebook: false`"
        report.warning(code.span, message, hint, code="steps-outside-gamebook")
    return page


def with_gamebooks_checked(project: Project, report: Report) -> Project:
    """Returns the project with each gamebook that can be played among its rules."""
    if not any(page.gamebook for page in project.pages):
        return project
    from rollpress.kinds.gamebook.checks import check_gamebook
    from rollpress.kinds.gamebook.model import Gamebook

    directory = Directory(project.tables, project.records)
    things: list[Manuscript | TableFile | RulesFile | RecordList] = [
        *project.pages,
        *project.table_files,
        *project.rules,
        *project.records,
    ]
    others = {slug(n) for each in things for n in (each.id, each.title, _stem(each.file))}
    # A name may be unknown only because its file was left out, for errors of its own.
    others |= {slug(_stem(each.file)) for each in report.problems}
    pages, rules = [], list(project.rules)
    for page in project.pages:
        if isinstance(gamebook := page.gamebook, Gamebook):
            flows = (page.flow, *(passage.flow for passage in gamebook.passages))
            known = others.union(*map(_places, flows), ("top", "contents"))

            def is_known(link: Inline, known: set[str] = known) -> bool:
                if isinstance(link, WikiLink) and directory.knows(link.target):
                    return True
                written = link.address if isinstance(link, Link) else getattr(link, "target", "")
                name, _, place = unquote(written).partition("#")
                return slug(name.rpartition("/")[2].removesuffix(".md") or place) in known

            own = report.about(page.file)
            gamebook = check_gamebook(replace(gamebook, id=page.id), page.flow, is_known, own)
            page = replace(page, gamebook=gamebook)
            if twin := next((each for each in project.rules if each.id == page.id), None):
                message = f"{twin.file} and {page.file} both have the id `{page.id}`"
                own.error(None, message, "rename one of them", code="id-clash")
            elif gamebook.is_sound:
                rules.append(gamebook)
        pages.append(page)
    return replace(project, pages=tuple(pages), rules=tuple(rules))


def _stem(file: str) -> str:
    return PurePosixPath(file).stem


def _places(flow: Flow) -> set[str]:
    """Returns the names by which a link can reach a heading or a block of the flow."""
    names = [each.name for each in inlines_of_flow(flow) if isinstance(each, Anchor)]
    for each in walk(flow):
        # A second-level heading that is no passage has been swallowed by a box.
        is_named = each.heading and each.heading.level != 2
        names += (each.anchor, *each.names, each.heading.text if each.heading and is_named else "")
    return set(map(slug, names))
