"""The structure tree, as plain objects that can be mended and then written."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import pikepdf
from pikepdf import Array, Dictionary, Name, Object

from rollpress.immutable import immutable


@immutable
class Mark:
    """A numbered stretch of a form that is drawn on a page."""

    page: Object
    form: Object
    number: int


@immutable
class Annotation:
    page: Object
    link: Object


@dataclass
class Tag:
    kind: str
    kids: list["Tag | Mark | Annotation"] = field(default_factory=list)
    description: str = ""
    attributes: dict[str, object] = field(default_factory=dict)

    @property
    def tags(self) -> list["Tag"]:
        return [kid for kid in self.kids if isinstance(kid, Tag)]

    def all(self) -> Iterator["Tag"]:
        yield self
        for tag in self.tags:
            yield from tag.all()


def write(pdf: pikepdf.Pdf, document: Tag) -> None:
    root = pdf.Root.StructTreeRoot = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
    # For each form, the parent of each of its marks; and the parent of each link.
    parents: list[Object | dict[int, Object]] = []
    for page in pdf.pages:
        page.Annots, page.Tabs = Array(), Name.S

    def written(tag: Tag, parent: Object) -> Object:
        made = pdf.make_indirect(Dictionary(Type=Name.StructElem, S=Name(f"/{tag.kind}"), P=parent))
        kids: list[Object] = []
        for kid in tag.kids:
            if isinstance(kid, Tag):
                kids.append(written(kid, made))
                continue
            made.Pg = kid.page
            if isinstance(kid, Annotation):
                kid.link.StructParent = len(parents)
                parents.append(made)
                kid.page.Annots.append(kid.link)
                kids.append(Dictionary(Type=Name.OBJR, Obj=kid.link, Pg=kid.page))
                continue
            if "/StructParents" not in kid.form:
                kid.form.StructParents = len(parents)
                parents.append({})
            parents[int(kid.form.StructParents)][kid.number] = made
            kids.append(Dictionary(Type=Name.MCR, MCID=kid.number, Pg=kid.page, Stm=kid.form))
        made.K = kids
        if tag.description:
            made.Alt = tag.description
        if tag.attributes.keys() - {"/O"}:
            made.A = Dictionary({"/O": Name.Table} | tag.attributes)
        return made

    root.K = [written(document, root)]
    listed = (
        pdf.make_indirect(Array([each.get(n) for n in range(max(each) + 1)]))
        if isinstance(each, dict)
        else each
        for each in parents
    )
    root.ParentTree = Dictionary(Nums=[each for pair in enumerate(listed) for each in pair])
    root.ParentTreeNextKey = len(parents)
