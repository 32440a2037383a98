"""Words that say what a column or a row is."""

import re

_NOTE = re.compile(r"(?:#+|%%+|//|;;+) (?!of )|(?i:sources?|notes?|quelle|fuente)\s?:|\[\d+ rows ")
UNITS = (
    r"[kcmµμn]?m[²³23]?|[kmµμ]?g|m?[lL]|m?s|sec|min|h|hrs?|days?|years?|yrs?|in|ft|lbs?|oz|°[CF]?"
    r"|[kM]?(?:Hz|Pa|Wh?)|hPa|mph|ppm|mmHg|bpm|k?cal|[kMGT]B|[a-zµμ]{1,4}/[a-zA-Z]{1,3}[²³23]?"
)
UNIT = re.compile(rf"{UNITS}|[(\[<].*[)\]>]|[%$£€-]|units?|USD|EUR|[fiu](?:32|64)|str")

_IDENTIFIER = re.compile(r"(?:.* )?(?:id|uuid)|id .*|unnamed 0|row ?names?|date|timestamp")
_COUNTER = re.compile(
    r"|index|idx|n[or°º]|num|number|(?:\w+ )?(?:no|nr|code)|code|name|ticket|roll|serial|sno"
    r"|(?:row|obs|observation|sample|subject|patient|participant|respondent|student|case|record"
    r"|specimen|individual|roll|serial)(?: number| name)?|(?:customer|user|student|patient)id"
)
_ROW_KIND = re.compile(r"country|city|state|region|gene|variable|wavelength|product|company")
_OUTCOME = re.compile(r"target|class|label|class label")
_GROUPING = re.compile(r"group|species|cluster|category|outcome|diagnosis|cultivar|variety")


def is_note(cells: list[str]) -> bool:
    """Whether a row is a comment or a footnote, whatever numbers it holds."""
    return bool(_NOTE.match(" ".join(cells[:2]) + " ")) and bool(cells[0])


def _words(name: str) -> str:
    """`PassengerId` and `passenger_id` are both `passenger id`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=I[dD]$)", " ", name)
    return " ".join(re.findall(r"(?:[^\W_]|°)+", spaced.lower()))


def is_identifier(name: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(_words(name)))


def may_be_counter(name: str) -> bool:
    """True of names that mark an index in a first column, but could be a variable's elsewhere."""
    return name != "NO" and bool(_COUNTER.fullmatch(_words(name)))  # NO is a gas


def is_outcome(name: str) -> bool:
    return bool(_OUTCOME.fullmatch(_words(name)))


def is_grouping(name: str) -> bool:
    return is_outcome(name) or bool(_GROUPING.fullmatch(_words(name)))


def names_rows(name: str) -> bool:
    """Whether this heads a column of labels, and is unlikely to be a label itself."""
    is_kind = bool(_ROW_KIND.fullmatch(_words(name)))
    return is_identifier(name) or may_be_counter(name) or is_grouping(name) or is_kind


# A quick test that spares the others for nearly all of 20,000 names.
MAY_BE_SPECIAL = re.compile(r"\D*$|unnamed|id\b|id_|.*id$", re.IGNORECASE)
