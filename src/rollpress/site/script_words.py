"""The wording of the scripts' sentences, for templates/site/scripts/page/words.js."""

from collections.abc import Iterable

from rollpress.model.catalogue import ENGLISH
from rollpress.site.roll_data import as_script
from rollpress.text.words import spoken_now
from rollpress.theme.sentences import in_script


def script_words(scripts: Iterable[str]) -> str:
    """What follows words.js. A plural rule is a list of forms by count, so nothing is evaluated."""
    if (catalogue := spoken_now()) == ENGLISH:
        return ""
    said = {form: None for script in scripts for each in in_script(script) for form in each.forms}
    rules: dict[str, int] = {}
    translations = {
        english: [rules.setdefault(found.rule, len(rules)), *found.forms]
        for english in said
        if (found := catalogue.translations.get(english))
    }
    data = {
        "locale": str(catalogue.locale or "en").replace("_", "-"),
        "rules": list(rules),
        "translations": translations,
        "own": {english: text for english, text in catalogue.own.items() if english in said},
    }
    return f"rollpress.learn({as_script(data)});\n"
