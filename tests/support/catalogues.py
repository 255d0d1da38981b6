"""The catalogues of words, and what a translation must share with the English."""

import json
import re
import subprocess
from functools import cache

from golf_solitaire.web.site.bundle import FOLDER as PAGE

FOLDERS = "words", "words/rules"
PLACEHOLDER = re.compile(r"\{\{(\w+)(?:, (\w+))?(?:, (or))?\}\}")

_PLURAL = re.compile("_(zero|one|two|few|many|other)$")
_RANKS, _SUITS = "A23456789TJQK", "CDHS"


def _node(script):
    command = ["node", "--input-type=module", "--eval", script]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


@cache
def plural_forms(language):
    forms = f"new Intl.PluralRules({json.dumps(language)}).resolvedOptions().pluralCategories"
    return _node(f"console.log(JSON.stringify({forms}))")


def read(folder, language):
    """Each text by its dotted key."""

    def flatten(pairs):
        flat = {}
        for name, value in pairs:
            inner = value if isinstance(value, dict) else {None: value}
            for rest, text in inner.items():
                key = name if rest is None else f"{name}.{rest}"
                assert key not in flat, f"{folder}/{language}.json has {key} twice"
                assert isinstance(text, str), f"{key} in {folder}/{language}.json is not text"
                flat[key] = text
        return flat

    source = (PAGE / folder / f"{language}.json").read_text("utf-8")
    return json.loads(source, object_pairs_hook=flatten)


def faults(english, words, language):
    """What keeps `words` from being a whole translation of `english`, a line for each."""
    wanted = {}
    for key, text in english.items():
        stem = _PLURAL.sub("", key)
        if stem != key:
            model = english[f"{stem}_other"]
            wanted |= {f"{stem}_{form}": model for form in plural_forms(language)}
        elif not key.startswith("forms."):
            wanted[key] = text

    found = []
    for key, model in wanted.items():
        if not words.get(key, "").strip():
            found.append(f"{key} is missing. English: {model}")
        elif (has := _shape(words, words[key])) != (needs := _shape(english, model)):
            found.append(f"{key} has {has}, but needs {needs}. English: {model}")

    entries = _entries_in_use(words, wanted)
    for key, user in entries.items():
        if not words.get(key, "").strip():
            found.append(f"{key} is missing, and {user} uses that form")
            continue
        is_card = _kind(words, key.split(".")[1]) == "card"
        needs = "{{suit}} in a suit's form" if is_card else "no placeholder"
        if (has := _shape(words, words[key])) != needs:
            found.append(f"{key} has {has}, but needs {needs}")

    for key in words:
        if key in wanted or key in entries:
            continue
        if key.startswith("forms."):
            found.append(f"{key} is used by no text")
        elif f"{_PLURAL.sub('', key)}_other" in wanted:
            endings = ", ".join(f"_{form}" for form in plural_forms(language))
            found.append(f"{key} is no plural form of {language}, which has {endings}")
        else:
            found.append(f"{key} is not in the English")
    return found


def _kind(words, form):
    """Whether a form names suits, whole cards or ranks. None if there is no such form."""
    entries = {key[-1]: text for key, text in words.items() if key[:-1] == f"forms.{form}."}
    if not entries:
        return None
    if entries.keys() <= set(_SUITS):
        return "suit"
    return "card" if any("{{suit" in text for text in entries.values()) else "rank"


def _shape(words, text):
    """A text's placeholders and tags, put so that a good translation gives the same."""
    parts = set()
    for name, form, by_or in PLACEHOLDER.findall(text):
        kind = _kind(words, form)
        how = f" in a {kind}'s form" if kind else form and f" in the undefined form {form}"
        parts.add("{{" + name + "}}" + how + (by_or and " with `or`"))
    broken = re.findall(r"\{[^}]*\}*|\}", PLACEHOLDER.sub("", text))
    tags = re.findall(r"</?\w+>", text)
    return ", ".join([*sorted(parts), *broken, *tags]) or "no placeholder"


def _entries_in_use(words, keys):
    """Each entry of each defined form that these keys lead to, and a key that leads to it."""
    entries, users = {}, list(keys)
    for user in users:
        for _, form, _ in PLACEHOLDER.findall(words.get(user, "")):
            signs = {None: "", "suit": _SUITS}.get(_kind(words, form), _RANKS)
            # A card with no suit is named by the form's twin for ranks.
            twin = form.replace("card", "rank").replace("Card", "Rank")
            for key in (f"forms.{one}.{sign}" for one in (form, twin) for sign in signs):
                if key not in entries:
                    entries[key] = user
                    users.append(key)
    return entries
