"""What a reviewer needs to repeat the analysis."""

import platform
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from pcaexplain.diagnostics.adequacy import Bartlett, Kmo
from pcaexplain.diagnostics.provenance import PlainFile, plain_file
from pcaexplain.diagnostics.record import Record
from pcaexplain.diagnostics.rotation import Rotation
from pcaexplain.document import (
    Block,
    Code,
    Content,
    Items,
    Listing,
    Note,
    Section,
    paragraph,
    prose,
)
from pcaexplain.english import counted
from pcaexplain.narration.analysis import adequacy, findings, retention, snippets
from pcaexplain.narration.numbers import fixed
from pcaexplain.narration.worked.signs import RULES, sign_rule
from pcaexplain.narration.working import Working
from pcaexplain.reading.table import Table
from pcaexplain.steps.conventions import divisor_name
from pcaexplain.version import __version__

SAVED_TABLE = PlainFile("analysed.csv", ",", 1, None)


def reproduction_section(work: Working, record: Record, options: Mapping[str, object]) -> Section:
    blocks = [
        Items(list(_provenance(work))),
        *_invocation(work, options),
        Note("Methods paragraph", _methods(work, record)),
        *_code(work),
    ]
    return Section("reproduce", "Reproducing this analysis", blocks, numbered=False)


def _provenance(work: Working) -> Iterator[Content]:
    source = work.trace.table.source
    name = (
        "A table passed in from Python"
        if source.name == "data" and not source.path
        else source.name
    )
    digest = (", with SHA-256 ", Code(source.sha256())) if source.sha256 else "."
    yield prose("**Input.** <name><digest>", name=name, digest=digest)
    versions = (
        f"pcaexplain {__version__}, Python {platform.python_version()}, NumPy {np.__version__}"
    )
    if "sklearn" in work.trace.methods or work.trace.conventions.sign == "model":
        versions += f", scikit-learn {sys.modules['sklearn'].__version__}"
    yield prose("**Versions.** <versions>.", versions=versions)


def _invocation(work: Working, options: Mapping[str, object]) -> Iterator[Block]:
    source = work.trace.table.source
    if source.path is not None and work.trace.conventions.sign != "model":
        words = [word for name, value in options.items() for word in _flags(name, value)]
        name = f"./{source.name}" if source.name.startswith("-") else source.name
        yield Listing("text", shlex.join(["pcaexplain", "report", name, *words]))
    else:
        call = "audit(model, data" if work.trace.conventions.sign == "model" else "explain(data"
        keywords = "".join(f", {name}={_plain(value)!r}" for name, value in options.items())
        yield Listing("python", f"pcaexplain.{call}{keywords})")


def _plain(value: object) -> object:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


def _flags(name: str, value: object) -> list[str]:
    value = _plain(value)
    if name in ("scale", "header"):
        return [f"--{'' if value else 'no-'}{name}"]
    if isinstance(value, bool):
        return [f"--{name}"] * value
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value).replace("\t", "tab")
    flag = "-k" if name == "k" else f"--{name}"
    return [f"{flag}={text}"] if text.startswith("-") else [flag, text] * bool(text)


def _methods(work: Working, record: Record) -> Content:
    trace, variables = work.trace, counted(work.p, "variable")
    if not trace.has_data:
        data = f"the {'correlation' if work.scale else 'given'} matrix of {variables}"
    else:
        prepared = "centred and scaled to unit variance" if work.scale else "centred but not scaled"
        divisors = [
            divisor_name(ddof) for ddof in (trace.conventions.ddof, trace.conventions.std_ddof)
        ]
        divisor = f"divisor {divisors[0]}"
        if work.scale and not work.is_correlation:
            divisor += f"; {divisors[1]} for the standard deviations"
        data = (
            f"the {work.matrix_name} of {variables} measured on {work.n:,} observations, with the "
            f"variables {prepared} ({divisor})"
        )
    sentences = [
        f"Principal component analysis was carried out on {data}, using pcaexplain {__version__}.",
        *_missing_values(trace.table),
        f"We kept {counted(trace.k, 'component')}, {findings.reason_for_k(work)}; "
        f"{'it explains' if trace.k == 1 else 'they explain'} {work.share(range(trace.k))} of the "
        f"total variance.",
        f"For comparison, {retention.other_counts(record)}.",
        f"In each component, {RULES[sign_rule(work)]}.",
    ]
    if isinstance(record.rotation, Rotation):
        sentences.append("The kept loadings were rotated by varimax with Kaiser normalisation.")
    if isinstance(record.kmo, Kmo):
        sentences.append(f"The Kaiser–Meyer–Olkin measure was {fixed(record.kmo.overall, 3)}.")
    if isinstance(test := record.bartlett, Bartlett):
        p = adequacy.p_value(test).replace(r"\approx", "≈")
        sentences.append(
            f"Bartlett's test of sphericity gave χ²({test.df}) ≈ {fixed(test.chi2, 1)}, {p}."
        )
    return prose(" ".join(sentences))


def _missing_values(table: Table) -> Iterator[str]:
    if dropped := len(table.dropped_rows):
        yield f"We left out {counted(dropped, 'incomplete observation')}."
    if table.filled:
        yield f"We replaced {counted(table.filled, 'missing value')} with the variable's mean."


def _code(work: Working) -> Iterator[Block]:
    trace, file = work.trace, plain_file(work.trace.table)
    wording = (
        f"Each program below gives this report's `eigenvalues`{',' if trace.has_data else ' and'} "
        f"kept components `W`{' and `scores`' * trace.has_data}, with the same signs."
    )
    if not all(map(trace.is_unique, range(trace.k))):
        wording += (
            " Where an eigenvalue is repeated or 0, it may choose other, equally valid vectors."
        )
    if file is None:
        how = (
            "add `--save-table analysed.csv` to the command"
            if trace.table.source.path
            else 'call `.save(table="analysed.csv")` on the result'
        )
        wording += f" It reads the numbers as they were analysed: to write that file, {how}."
    yield paragraph(f"{wording} With NumPy:")
    yield snippets.numpy_listing(trace, file or SAVED_TABLE)
    if trace.has_data:
        yield paragraph("With scikit-learn:")
        yield snippets.sklearn_listing(trace, file or SAVED_TABLE)
    yield paragraph("With R:")
    yield snippets.r_listing(trace, file or SAVED_TABLE)
