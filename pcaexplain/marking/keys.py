"""The steps that can be marked, and what students call them."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, get_args
from unicodedata import normalize

Step = Literal[
    "means",
    "stds",
    "centered",
    "standardized",
    "covariance",
    "charpoly",
    "eigenvalues",
    "eigenvectors",
    "explained",
    "k",
    "scores",
    "reconstruction",
]
STEPS: tuple[Step, ...] = get_args(Step)
PER_COMPONENT: tuple[Step, ...] = ("eigenvalues", "eigenvectors", "explained", "scores")
PER_VARIABLE: tuple[Step, ...] = ("means", "stds")

# Each is matched against a key in lower case, without spaces, punctuation or filler words.
_NAMES: dict[Step, str] = {
    "means": r"(column)?(mean|average|avg|colmean|mu|μ|cent(er|re)|centroid)s?(vector)?",
    "stds": r"(std|sd|stdev|stddev|standarddev(iation)?|sigma|σ|scale)s?",
    "centered": r"(mean)?(cent(e?red|ering|ring)|adjust(ed)?)|deviations?(frommeans?)?|xc|xcente?red",
    "standardized": r"(standardi[sz]|normali[sz]|scal)(ed|ation|ing)|z(scores?)?",
    "covariance": r"(variance)?(cov(ariances?|ar|mat)?|corr?(elations?)?)|[scrΣ]",
    "charpoly": r"(char(acteristic)?)?(poly(nomial)?|equation|eqn?)|det.{0,3}(λ|lambda).{0,2}|[pχ]λ",
    "eigenvalues": r"eig(en)?(val(ue)?)?s?|evals?|(lambda|λ)s?|latent|roots",
    "eigenvectors": r"(unit|normali[sz]ed)?(eig(en)?|e)?vec(tor)?s?|(principal)?(components?|ax[ei]s"
    r"|directions?)|pcs?|loadings?|rotation|coeff|featurevector|[vw]",
    "explained": r"(cumulative)?((proportion|percent(age)?|share|fraction|ratio)s?|var(iance)?(?=.)"
    r"|(?<=var)iance|explained)+|pve|evr",
    "k": r"k|(n|num(ber)?|no)(components?|pcs?)(kept|retained|tokeep)?|(components?)?(kept|retained"
    r"|tokeep)|keep",
    "scores": r"(pc|pca|(principal)?component)?scores?|project(ions?|ed)|transformed|final|new",
    "reconstruction": r"(x)?recon(struct(ion|ed))?|approximation|xhat",
}
_PATTERNS = {step: re.compile(names.lower()) for step, names in _NAMES.items()}
_SPELLINGS = (*STEPS, "eigenvalue", "eigenvector", "standardised", "characteristicpolynomial")
_FILLERS = {"the", "of", "sample", "data", "matrix", "values", "by", "for", "on", "onto", "pca"}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "largest": 1}
_NUMBERED: dict[str, Step] = {"e": "eigenvectors", "u": "eigenvectors", "l": "eigenvalues"}
_ENTRY = re.compile(
    r"(?:cov|corr?|[scr]) ?[(\[_{]{0,2}(?:([^,]+), ?([^,]+?)|([1-9xyz])([1-9xyz]))[)\]}]?"
)
_VARIANCE = re.compile(r"var(?:iance)?(?: of | ?\(| )([^()]+)\)?")
_BAR = re.compile(r"([a-z])(\d?)(?:[\u0304\u0305]|[ _-]?bar)_?(\d?)")
_OF_VARIABLE = re.compile(
    r"(mean|average|mu|μ|std|sd|standard deviation|sigma|σ)(?: of | ?\(|[ _])(.+?)\)?"
)
_NUMBERING = re.compile(r"^(?:[-*•]|\(?(?:\d{1,2}|[a-l]|[ivx]{1,4})[.)]|step \d+[.)]?) +")


@dataclass(frozen=True)
class Key:
    step: Step
    # Which part of the step: a component's number, a variable, or the two variables of an entry.
    part: tuple[str, ...] = ()
    guessed: bool = False  # from a misspelling


def plain(text: str) -> str:
    """Without the differences of case, emphasis, numbering and subscripts."""
    text = " ".join(normalize("NFKD", text).lower().replace("**", "").replace("\\", "").split())
    return _NUMBERING.sub("", text).strip("$`\"' ")


@lru_cache(maxsize=4096)
def read_key(text: str) -> Key | None:
    text = plain(text)
    if bar := _BAR.fullmatch(text):
        return Key("means", (bar[2] or bar[3] or bar[1],))
    if entry := _ENTRY.fullmatch(text):
        return Key("covariance", tuple(filter(None, entry.groups())))
    words = re.findall(r"[^\W\d_]+|\d+", text)
    if key := _named(words):
        return key
    if variance := _VARIANCE.fullmatch(text):
        return Key("covariance", (variance[1], variance[1]))
    if (of := _OF_VARIABLE.fullmatch(text)) and (key := read_key(of[1])):
        return Key(key.step, (of[2],))
    # A remark in brackets or a closing symbol: "explained (%)", "covariance matrix S".
    if (short := re.sub(r" ?\(.*\)$| [^\W\d]$", "", text)) != text and len(short) > 2:
        return read_key(short)
    close = get_close_matches("".join(words), _SPELLINGS, 1, 0.85)
    key = _named(close) if close else None
    return key and Key(key.step, guessed=True)


def _named(words: list[str]) -> Key | None:
    numbers = [
        str(_ORDINALS.get(word, word)) for word in words if word.isdigit() or word in _ORDINALS
    ]
    words = [word for word in words if not word.isdigit() and word not in _ORDINALS]
    if len(set(numbers)) > 1:
        return None
    part = tuple(numbers[:1])
    kept = [word for word in words if word not in _FILLERS]
    if part and "".join(kept) in _NUMBERED:
        return Key(_NUMBERED["".join(kept)], part)
    for spelling in (words, kept, [word for word in kept if word not in ("pc", "component")]):
        for step, pattern in _PATTERNS.items():
            if pattern.fullmatch("".join(spelling)):
                return Key(step, part) if not part or step in PER_COMPONENT + PER_VARIABLE else None
    return None
