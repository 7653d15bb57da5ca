"""A table written out in any format and spelling reads back the same."""

import csv
import html
import io
import json
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollpress.tables.reading import read_file

# Every way that each die can fall, as its total.
THROWS = {f"d{sides}": list(range(1, sides + 1)) for sides in (6, 7, 10, 20, 100)} | {
    "2d6": [a + b for a, b in product(range(1, 7), repeat=2)],
    "d66": [10 * a + b for a, b in product(range(1, 7), repeat=2)],
}
WORDS = ["1d6 rats", "of ash, and", "žár 火", 'the "Eel"', "salt & tar; No", "10 gold"]


def delimited(rows, pick):
    out = io.StringIO()
    writer = csv.writer(
        out, delimiter=pick(",;\t|"), quoting=pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    )
    writer.writerows(pick([[], [["Marsh"], []]]) + rows)
    return out.getvalue()


def markdown(rows, pick):
    bold = pick(["", "**"]) if rows[0][0] != "Entry" else ""
    lines = [f"| {bold}{first}{bold} | {second} |" for first, second in rows]
    top = pick([[lines[0], "|---|:-:|"], ["| | |", "|-|-|", lines[0]]])
    return "\n".join([*top, *lines[1:]])


def obsidian(rows, pick):
    return markdown([[f"dice: {rows[0][0]}", "Omen"], *rows[1:]], pick) + "\n^omens\n"


def web_page(rows, pick):
    tags = [pick(["th", "td"]), *["td"] * len(rows)]
    lines = (
        "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row)
        for row, tag in zip(rows, tags, strict=False)
    )
    return "<table>\n{}\n</table>".format("\n".join(lines))


def pasted(rows, pick):
    gap, wrap = pick([" ", ". ", "\t", "\n", ": ", "\n\n", " • "]), pick(" \n")
    lines = (f"{rolls}{gap}{text.replace(' ', wrap, 1)}\n" for rolls, text in rows[1:])
    return f"{rows[0][0]} Omen\n" + "".join(lines)


def listed(rows, pick):
    bullet = pick(["- ", "* "])
    return f"## Omens ({rows[0][0]})\n\n" + "".join(f"{bullet}{r}: {t}\n" for r, t in rows[1:])


def objects(rows, pick):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]])


def native(rows, pick):
    lines = (f"  - {json.dumps(rolls)}: {json.dumps(text)}\n" for rolls, text in rows[1:])
    return f"roll: {rows[0][0]}\nentries:\n" + "".join(lines)


def xlsx(rows, pick):
    from openpyxl import Workbook

    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(c) if c.isdigit() and c[0] != "0" else c for c in row])
    book.save(out)
    return out.getvalue()


def ods(rows, pick):
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow
    from odf.text import P

    book, sheet, out = OpenDocumentSpreadsheet(), Table(name="Omens"), io.BytesIO()
    for row in rows:
        sheet.addElement(line := TableRow())
        for text in row:
            line.addElement(cell := TableCell(valuetype="string"))
            cell.addElement(P(text=text))
    book.spreadsheet.addElement(sheet)
    book.save(out)
    return out.getvalue()


def foundry(die, spans, pick):
    key, kind = pick([("text", 0), ("text", "text"), ("name", "text"), ("description", "text")])
    results = [
        {"type": kind, "weight": 1, "range": [low, high], key: text} for low, high, text in spans
    ]
    return json.dumps({"name": "Omens", "formula": die, "results": pick([results, results[::-1]])})


def datasworn(die, spans, pick):
    nested = pick([False, True])
    rows = [
        {"text": text} | ({"roll": ends} if nested else ends)
        for low, high, text in spans
        for ends in [{"min": low, "max": high}]
    ]
    oracle = {"name": "Omens", "dice": die, "rows": rows}
    return json.dumps({"datasworn_version": "0.1.0", "oracles": {"omens": oracle}})


GRIDS = {"csv": delimited, "md": markdown, "html": web_page, "json": objects}
GRIDS |= {"xlsx": xlsx, "ods": ods}
RANGED = [*GRIDS.items(), ("md", obsidian), ("md", listed), ("md", web_page), ("txt", pasted)]
RANGED += [("yaml", native)]
EXPORTS = [("json", foundry), ("db", foundry), ("yml", foundry), ("yaml", datasworn)]


def read_back(folder, suffix, content, pick):
    if isinstance(content, str):
        content = content.replace("\r\n", "\n").replace("\n", pick(["\n", "\r\n"]))
        content = content.encode(pick(["utf-8", "utf-8-sig", "utf-16"]))
    path = folder / f"omens.{suffix}"
    path.write_bytes(content)
    file, problems = read_file(path, path.name)
    assert file.tables, problems
    return [(entry.cells, entry.chance) for table in file.tables for entry in table.entries]


@pytest.mark.parametrize(("suffix", "write"), RANGED + EXPORTS)
@settings(max_examples=25)
@given(rng=st.randoms(use_true_random=True))
def test_ranges(tmp_path_factory, suffix, write, rng):
    die = rng.choice(list(THROWS))
    rolls = sorted(set(THROWS[die]))
    cuts = [0, *sorted(rng.sample(range(1, len(rolls)), rng.randint(1, 5))), len(rolls)]
    spans = [
        (rolls[start], rolls[stop - 1], f"Omen {rng.choice(WORDS)} no{start}")
        for start, stop in pairwise(cuts)
    ]
    dash, pad = rng.choice(["-", "–", "—", " - ", " to ", "−"]), rng.choice([1, 2])
    rows = [[rng.choice([die, die.upper()]), "Result"]] + [
        [dash.join(str(end % 100 or "00").zfill(pad) for end in sorted({low, high})), text]
        for low, high, text in spans
    ]
    pick = rng.choice
    content = write(die, spans, pick) if (suffix, write) in EXPORTS else write(rows, pick)
    assert read_back(tmp_path_factory.getbasetemp(), suffix, content, pick) == [
        ((text,), Fraction(sum(low <= roll <= high for roll in THROWS[die]), len(THROWS[die])))
        for low, high, text in spans
    ], content


@pytest.mark.parametrize(("suffix", "write"), GRIDS.items())
@settings(max_examples=25)
@given(rng=st.randoms(use_true_random=True))
def test_weights(tmp_path_factory, suffix, write, rng):
    cuts = [0, *sorted(rng.sample(range(1, 100), rng.randint(1, 6))), 100]
    shares = {f"Omen {rng.choice(WORDS)} no{low}": high - low for low, high in pairwise(cuts)}
    spelling = rng.choice(["{0}", "{0}%", "{0} %", "{1}.{2}", "{1},{2}", "{0}/100"])
    rows = [["Entry", rng.choice(["Weight", "WEIGHT", "chance"])]]
    rows += [[text, spelling.format(n, *divmod(n, 10))] for text, n in shares.items()]
    step = rng.choice([1, -1])
    content = write([row[::step] for row in rows], rng.choice)
    assert read_back(tmp_path_factory.getbasetemp(), suffix, content, rng.choice) == [
        ((text,), Fraction(share, 100)) for text, share in shares.items()
    ], content
