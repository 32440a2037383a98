"""The few lines that the terminal shows after a report."""

from dataclasses import replace

from pcaexplain.document import Block, Document, Items, Note, Paragraph
from pcaexplain.english import counted
from pcaexplain.narration.worked import opening
from pcaexplain.narration.worked.shares import share_grid
from pcaexplain.narration.working import Working


def summary(work: Working, title: str) -> Document:
    blocks: list[Block] = [
        Items([*opening.what_was_read(work.trace.table), opening.conventions(work)[0]]),
        replace(share_grid(work), caption=""),
        Paragraph(opening.result(work)),
        *(block for block in opening.units_warning(work) if isinstance(block, Note)),
        *(
            list(opening.failures(work))
            or [Paragraph(f"All {counted(len(work.passed), 'check')} hold.")]
        ),
    ]
    return Document(title, opening=blocks)
