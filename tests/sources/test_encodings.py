import pytest

WESTERN = ["Crème brûlée", "Größe", "It’s “½ off” – £3", "A niño from the château"]


def entries(read, text, saved_as, **settings):
    data = f"d4;Result\r\n1-3;{text}\r\n4;Rats\r\n".encode(saved_as)
    (table,), problems = read("t.csv", data, **settings)
    return table.entries[0].cells[0], problems


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", [*WESTERN, "Żuraw, Чайка, 火 🎲"])
def test_unicode_is_read_without_remark(read, saved_as, text):
    assert entries(read, text, saved_as) == (text, [])


@pytest.mark.parametrize(
    ("saved_as", "text"),
    [
        *(("cp1252", text) for text in WESTERN),
        ("utf-16-le", "Größe"),
        ("utf-16-be", "Größe"),
        ("cp1250", "Żółty księżyc świeci nad łąką"),
        ("cp1250", "Řeka teče kolem věže"),
        ("cp1254", "Yaşlı değirmenci ışığı kapattı"),
        ("cp1257", "Senų žvejų trobelė pelkėje"),
        ("cp1251", "Старый колодец"),
        ("cp1253", "Ένα παλιό πηγάδι"),
        ("cp1255", "באר ישנה"),
        ("cp1256", "بئر قديمة"),
        ("cp932", "古い井戸と狼の群れ"),
        ("cp949", "오래된 우물"),
        ("gbk", "古老的水井和商人"),
    ],
)
def test_a_guessed_encoding_gets_a_note(read, saved_as, text):
    found, (note,) = entries(read, text, saved_as)
    assert (found, note.severity, note.line) == (text, "note", 2)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("windows-1250", "Żuraw na łące"), ("cp1254", "Yaşlı değirmen"), ("windows-1252", "à la")],
)
def test_a_named_encoding_is_obeyed_with_no_guessing(read, encoding, text):
    assert entries(read, text, encoding, encoding=encoding) == (text, [])
    # These two bytes are also one letter in UTF-8.
    assert entries(read, "Ä…", encoding, encoding=encoding) == ("Ä…", [])


@pytest.mark.parametrize(
    ("data", "settings"), [(bytes(range(256)), {}), (b"A\nB\n", {"encoding": "klingon"})]
)
def test_what_is_not_text_is_refused(read, data, settings):
    tables, (error,) = read("t.txt", data, **settings)
    assert not tables and "is not text" in error.message


def test_an_accent_far_into_a_long_file(read):
    lines = [f"{'Plain words ' * 10}{number}" for number in range(3000)]
    (table,), problems = read("t.txt", "\n".join([*lines, "Żuraw"]).encode())
    assert (table.entries[-1].cells, problems) == (("Żuraw",), [])


@pytest.mark.parametrize(
    ("language", "saved_as", "text"),
    [
        ("pl", "cp1250", "Mały miś"),
        ("tr", "cp1254", "Kış"),
        ("tr", "cp1254", "Mağara"),
        ("da", "cp1252", "Rød ål"),
        ("pl", "iso-8859-2", "Stary książę śpi"),
        ("lv", "cp1257", "Vecā"),
    ],
)
def test_the_language_settles_short_tables_and_pages(project, rollpress, language, saved_as, text):
    data = f"{text}\r\n".encode(saved_as)
    files = {"tables/t.txt": data + b"Rat", "pages/p.md": data}
    root = project({"zine.yaml": f"language: {language}\ntitle: ".encode() + data, **files})
    assert rollpress("build", root, "--only", "html").exit_code == 0
    for page in ("tables/t.html", "pages/p.html", "index.html"):
        assert text in (root / "site" / page).read_text("utf-8")


def test_a_close_guess_is_right_or_a_warning(read):
    for saved_as, text in [("cp1250", "Mały miś"), ("cp1252", "Rød ål"), ("cp1257", "Vējš")]:
        found, (problem,) = entries(read, text, saved_as)
        assert found == text or problem.severity == "warning"


@pytest.mark.parametrize("text", ["Żuraw", "Чайка"])
def test_a_file_saved_again_as_utf_8_outlives_its_setting(read, text):
    assert entries(read, text, "utf-8", encoding="windows-1250") == (text, [])
