"""The sections of an analysis, in order."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pcaexplain.diagnostics.record import Record
from pcaexplain.document import Document, Items, Paragraph, Section
from pcaexplain.narration.analysis import observations, variables
from pcaexplain.narration.analysis.adequacy import adequacy_section
from pcaexplain.narration.analysis.findings import findings
from pcaexplain.narration.analysis.reproduction import reproduction_section
from pcaexplain.narration.analysis.retention import retention_section
from pcaexplain.narration.worked import opening, pictures
from pcaexplain.narration.worked.report import calculation
from pcaexplain.narration.worked.tools import tool_sections
from pcaexplain.narration.working import Working


def analysis_report(
    work: Working, record: Record, options: Mapping[str, object], title: str
) -> Document:
    first, *steps = calculation(work)
    return Document(
        title,
        "Principal component analysis: findings and calculation",
        [
            Paragraph(opening.result(work), lead=True),
            *opening.failures(work),
            *opening.units_warning(work),
            pictures.key_picture(work),
            Items(
                [
                    *findings(work, record),
                    *opening.what_was_read(work.trace.table),
                    *opening.conventions(work),
                ]
            ),
        ],
        [*_findings(work, record, options), replace(first, part="The calculation"), *steps],
        contents=True,
    )


def _findings(work: Working, record: Record, options: Mapping[str, object]) -> Iterator[Section]:
    yield retention_section(work, record)
    yield variables.variables_section(work)
    if record.rotation is not None:
        yield variables.rotation_section(work, record.rotation)
    if record.groups and (groups := work.trace.table.groups):
        yield observations.groups_section(work, groups, record.groups)
    yield observations.distances_section(work, record.distances)
    yield adequacy_section(work, record)
    yield from tool_sections(work)
    yield reproduction_section(work, record, options)
