"""An answer file becomes a paper: who wrote it, and what it gives for each step."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pcaexplain.english import listed
from pcaexplain.marking.keys import PER_COMPONENT, PER_VARIABLE, STEPS, Key, Step, plain, read_key
from pcaexplain.marking.notation import Written, read_value, tidy
from pcaexplain.marking.terms import Unreadable

FORMAT = 1
MOST_CHARACTERS = 5_000_000
MOST_LINES = 20_000
MOST_ENTRIES = 500
MOST_NOTES = 20

_FIELDS = {
    **dict.fromkeys(("name", "student", "student name", "full name", "your name"), "name"),
    **dict.fromkeys(("variant", "variant id"), "variant"),
    "format": "format",
}
_KEYED = re.compile(r"([^=:≈]{1,80}?)(?::=|[=:≈]|<-)(.*)")
_BARE_KEY = re.compile(r"((?:\d\. )?[^\W\d][^\d\[(√+−.-]{3,60}?)(?: ([-−+.\d\[(√].*))?")
_NEXT_KEY = re.compile(r"(?:[,;]| and) ?(?=[^\W\d][\w\u0304]{0,20}(?:\([\w, ]{1,40}\))? ?[=≈])")
_INNER_KEY = re.compile(r"[^\W\d][\w\u0304]{0,20} ?[=≈:]")
_CONSOLE = re.compile(r">|in \[\d+\]|dtype:|name: .*dtype|eigen\(\) decomp|```|[-=_*]{3,}$")
_ECHO = re.compile(r"^(?:ans =|out\[\d+\]:)")
_WORKING = re.compile(r"[\d)] ?[-+−^²³/*]|[\^²³]|^[-\d(\[][^a-zA-Z]*$")
_PROSE = re.compile(r"(?!sqrt|lambda)[a-z]{2,},? [a-z]{2,}")
_R_OUTPUT = {
    "$values": "eigenvalues =",
    "$vectors": "eigenvectors =",
    "Rotation (n x k)": "rotation =",
}


@dataclass(frozen=True, eq=False)
class Answer:
    """A whole step, or one part of it."""

    key: Key
    typed_key: str
    line: int | None
    readings: list[Written]  # likeliest first
    problem: str | None = None  # why there are no readings


@dataclass(eq=False)
class Paper:
    file: str | None = None  # as it is shown
    path: Path | None = None
    name: str | None = None
    variant: str | None = None
    answers: dict[Step, list[Answer]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # whole sentences on what was not understood
    error: str | None = None  # why none of it could be read

    def note(self, line: int | None, text: str) -> None:
        if len(self.notes) < MOST_NOTES:
            self.notes.append(f"Line {line}: {text}" if line else text[0].upper() + text[1:])
        elif len(self.notes) == MOST_NOTES:
            self.notes.append("There is more that could not be understood.")


@dataclass
class _Entry:
    typed_key: str
    key: Key | None
    line: int | None
    lines: list[str]


def read_text(text: str) -> Paper:
    if len(text) > MOST_CHARACTERS:
        return Paper(error=f"It is longer than {MOST_CHARACTERS:,} characters.")
    if re.match(r'\s*\{\s*"', text):
        try:
            return read_mapping(json.loads(text))
        except (ValueError, RecursionError) as error:
            return Paper(error=f"It begins as JSON but is not valid JSON ({error}).")
    lines = re.split(r"\r\n|[\n\r\u2028]", text)
    if len(lines) > MOST_LINES:
        return Paper(error=f"It has more than {MOST_LINES:,} lines.")
    paper = Paper()
    return _filled(paper, _entries(lines, paper))


def read_mapping(answers: Mapping[Any, Any]) -> Paper:
    """A dictionary of answers, or the JSON of a report, whose other keys are not answers."""
    is_report = "format" in answers and "conventions" in answers
    wanted = (*STEPS, "components", "explained_ratio", "format", "name", "variant")
    entries = [
        _Entry(str(key), read_key(str(key)[:80]), None, _as_text(value).splitlines())
        for key, value in answers.items()
        if value is not None and (key in wanted or not is_report)
    ]
    return _filled(Paper(), entries)


def _as_text(value: Any, depth: int = 0) -> str:
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple) and depth < 4:
        return f"[{', '.join(_as_text(item, depth + 1) for item in value)}]"
    return str(value)


def _entries(lines: list[str], paper: Paper) -> Iterator[_Entry]:
    """Each key with the lines that belong to it."""
    entry = heading = None
    for number, line in _statements(lines):
        keyed = _split(line)
        if keyed is None:
            is_prose = entry and any(entry.lines) and _PROSE.search(line.lower())
            if entry and not is_prose and plain(entry.typed_key) not in _FIELDS:
                entry.lines.append(line)
            else:
                paper.note(number, f"“{_short(line)}” is not of the form step = value.")
            continue
        if entry:
            yield entry
        typed_key, value = keyed
        entry = _Entry(typed_key, _under(heading, typed_key, number), number, [value])
        if entry.key is None or not entry.key.part:
            heading = entry if not value and "=" not in line else None
    if entry:
        yield entry


def _statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines, parted where one holds several answers: "λ1 = 3, λ2 = 1"."""
    for number, line in enumerate(lines, 1):
        line = " ".join(line.replace("\ufeff", "").split())
        line = next((key for start, key in _R_OUTPUT.items() if line.startswith(start)), line)
        keyed = _KEYED.match(line)
        if keyed and plain(keyed[1]) in _FIELDS and "dtype" not in line:
            yield number, line.partition(" # ")[0]
            continue
        line = _ECHO.sub("", re.split(r"#|//|^%", line, maxsplit=1)[0]).strip()
        if not line or _CONSOLE.match(line.lower()):
            continue
        keyed = _KEYED.match(line)
        if keyed and _INNER_KEY.match(keyed[2].strip()) and _NEXT_KEY.search(line):
            yield number, keyed[1] + ":"
            line = keyed[2].strip()
        several = keyed and "dtype" not in line
        for statement in _NEXT_KEY.split(line, MOST_ENTRIES) if several else [line]:
            yield number, statement


def _split(line: str) -> tuple[str, str] | None:
    keyed = _KEYED.match(line)
    if keyed and keyed[1].count("(") == keyed[1].count(")"):
        if read_key(keyed[1]) or not _WORKING.search(keyed[1]):
            return keyed[1].strip(), keyed[2].strip()
    bare = _BARE_KEY.fullmatch(line[:400])
    key = bare and read_key(bare[1])
    if bare and key and not key.part:
        return bare[1], line[bare.end(1) :].strip()
    return None


def _under(heading: _Entry | None, typed_key: str, line: int) -> Key | None:
    """Under "scores:", "PC1" names a part of the scores; under "means:", "x" does of the means."""
    key = read_key(typed_key)
    if heading is None or heading.key is None or plain(typed_key) in _FIELDS:
        return key
    step = heading.key.step
    if step in PER_COMPONENT and key and key.part and plain(typed_key).startswith("pc"):
        return Key(step, key.part) if key.step == "eigenvectors" else key
    if step in PER_VARIABLE and (key is None or (len(typed_key) == 1 and heading.line == line)):
        return Key(step, (plain(typed_key),))
    return key


def _filled(paper: Paper, entries: Iterable[_Entry]) -> Paper:
    for count, entry in enumerate(entries):
        if count == MOST_ENTRIES:
            return Paper(name=paper.name, error=f"It has more than {MOST_ENTRIES} answers.")
        value = " ".join(entry.lines).strip()
        found = _FIELDS.get(plain(entry.typed_key))
        if found == "format" and value not in ("", str(FORMAT)):
            paper.error = (
                f"It is in format {_short(value)}, and this release reads format {FORMAT}."
            )
        elif found in ("name", "variant"):
            setattr(paper, found, _short(value, 100) or None)
        elif found is None and entry.key is None:
            steps = listed(STEPS, joiner="or")
            paper.note(entry.line, f"“{_short(entry.typed_key)}” is not a step. Use {steps}.")
        elif found is None and entry.key is not None and value:
            _add(paper, entry, entry.key)
    if not paper.answers and not paper.error:
        paper.error = "It has no answers. Write one to a line, such as means = 1.5, 2."
    return paper


def _add(paper: Paper, entry: _Entry, key: Key) -> None:
    shown = _short(entry.typed_key)
    try:
        answer = Answer(key, shown, entry.line, read_value(list(map(tidy, entry.lines)), key.step))
    except Unreadable as problem:
        answer = Answer(key, shown, entry.line, [], str(problem))
    if key.guessed:
        paper.note(entry.line, f"“{shown}” was taken to mean {key.step}.")
    given = paper.answers.setdefault(key.step, [])
    if any(other.key.part == key.part for other in given):
        paper.note(entry.line, f"“{shown}” is given again, and only this last answer is marked.")
    given[:] = [*(other for other in given if other.key.part != key.part), answer]


def _short(text: str, most: int = 40) -> str:
    """Safe to print and of bounded length."""
    text = "".join(c if c.isprintable() else " " for c in text[: most + 1]).strip()
    return text if len(text) <= most else text[: most - 1] + "…"
