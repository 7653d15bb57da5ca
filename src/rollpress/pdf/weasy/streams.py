"""Draw strips, leaving slots for what is known only when they are bound: page numbers and tags."""

import copy
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from string import digits
from typing import Any
from urllib.parse import unquote

from weasyprint.draw.text import draw_text
from weasyprint.pdf.stream import Stream
from weasyprint.text.line_break import Layout

from rollpress.pdf.jobs import SLOT, Proof, Strip


def folio_target(element: Any) -> str:
    """Returns the anchor whose page the element prints, or nothing."""
    address = "" if element is None else element.get("data-to", "")
    return address and unquote(address[1:])


class StripStream(Stream):  # type: ignore[misc]
    """Shares its fonts and resources with `like`. `marks` has the number of each tagged box."""

    def __init__(
        self, like: Any, proof: Proof, marks: Mapping[int, int] | None, outer: Any = None
    ) -> None:
        shared = like._fonts, like.page_rectangle, like._resources, like._images
        colours = like._color_profiles, like._output_intent
        super().__init__(*shared, None, *colours, extra=like.extra, compress=like.compress)
        self.proof, self.marks = proof, marks
        # The strip's own stream, if this one draws a group inside it. A group can have no slots.
        self.outer = outer
        self._depth = 0
        self._grouped: list[int] = []
        self._shown: list[str] | None = None
        self._digits: dict[int, list[str] | None] = {}

    def draw_strip(self, strip: Strip, draw: Callable[[Any], None]) -> str:
        """Returns its operators."""
        patterns = len(self._resources["Pattern"])
        with self.stacked():
            draw(self)
        texts = (op.decode("latin-1") if isinstance(op, bytes) else op for op in self.stream)
        drawing = "\n".join(texts)
        strip.has_patterns = len(self._resources["Pattern"]) > patterns
        self.stream.clear()
        return drawing

    def clone(self, **changes: Any) -> "StripStream":
        return StripStream(super().clone(**changes), self.proof, self.marks, self.outer or self)

    def marked(self, box: Any, tag: str) -> AbstractContextManager[None]:
        is_plain = self.marks is None and not folio_target(box.element)
        return nullcontext() if is_plain else self._marked(box, tag)

    @contextmanager
    def _marked(self, box: Any, tag: str) -> Iterator[None]:
        number = self.marks.get(id(box)) if self.marks else None
        if self.outer and number is not None:
            self.outer._grouped.append(number)
        with self._tagged(number):
            if tag == "Span" and (target := folio_target(box.element)):
                with self._stamped(box, target):
                    yield
            else:
                yield

    def artifact(self) -> Any:
        return self._tagged(None)

    def draw_x_object(self, reference: str) -> None:
        """Text in a translucent group is read as one, where the first of it stands."""
        with self._tagged(self._grouped[0] if self._grouped else None):
            super().draw_x_object(reference)
        self._grouped.clear()

    def show_text(self, text: str) -> None:
        if self._shown is None:
            super().show_text(text)
        else:
            self._shown.append(text)

    @contextmanager
    def _tagged(self, mark: int | None) -> Iterator[None]:
        is_outermost = self.marks is not None and not self.outer and not self._depth
        if is_outermost:
            self.stream.append(f"{SLOT}a{SLOT}" if mark is None else f"{SLOT}m{mark}{SLOT}")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            if is_outermost:
                self.stream.append(f"{SLOT}e{SLOT}")

    @contextmanager
    def _stamped(self, box: Any, target: str) -> Iterator[None]:
        """Puts a slot where the noughts of a page number would be shown."""
        is_blank = box.text == box.element.text and not box.text.strip("0")
        glyphs = self._digits_of(box) if is_blank and not self.outer else None
        if not glyphs:
            self.proof.targets[target] = False
            yield
            return
        self._shown = []
        yield
        self._shown = None
        slot = f"[{SLOT}f{len(self.proof.folios)}{SLOT}] TJ"
        self.stream.insert(len(self.stream) - self.stream[::-1].index(b"ET") - 1, slot)
        blank = -1000 * box.width / len(box.text) / box.style["font_size"]
        self.proof.folios.append((target, glyphs, [f" {blank:.0f} "] * len(box.text)))

    def _digits_of(self, box: Any) -> list[str] | None:
        """Returns each digit as it is shown in the box's style, and puts them all in the font."""
        if id(box.style) not in self._digits:
            scrap, sample = self.clone(), copy.copy(box)
            scrap._shown = []
            for digit in digits:
                sample.text, sample.pango_layout = digit, Layout(box.style)
                sample.pango_layout.set_text(digit)
                sample.pango_layout.get_first_line()
                draw_text(scrap, sample, 0, "clip", "none")
            self._digits[id(box.style)] = scrap._shown if len(scrap._shown) == 10 else None
        return self._digits[id(box.style)]
