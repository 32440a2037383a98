"""The steps in order, and the worked report that they make up."""

from pcaexplain.document import Document, Section
from pcaexplain.narration.worked import data, projection
from pcaexplain.narration.worked.checks import checks_section
from pcaexplain.narration.worked.matrix import covariance_section
from pcaexplain.narration.worked.opening import opening
from pcaexplain.narration.worked.polynomial import charpoly_section
from pcaexplain.narration.worked.roots import eigenvalues_section
from pcaexplain.narration.worked.shares import explained_section
from pcaexplain.narration.worked.signs import signs_section
from pcaexplain.narration.worked.svd import svd_section
from pcaexplain.narration.worked.tools import tool_sections
from pcaexplain.narration.worked.vectors import eigenvectors_section
from pcaexplain.narration.working import Working


def worked_report(work: Working, title: str) -> Document:
    subtitle = "Principal component analysis, step by step"
    sections = [*calculation(work), *tool_sections(work)]
    return Document(title, subtitle, opening(work), sections, contents=True)


def calculation(work: Working) -> list[Section]:
    sections = []
    if work.trace.has_data:
        sections += [data.data_section(work), data.means_section(work), data.centered_section(work)]
        if work.scale:
            sections += [data.stds_section(work), data.standardized_section(work)]
    sections += [
        covariance_section(work),
        charpoly_section(work),
        eigenvalues_section(work),
        eigenvectors_section(work),
        signs_section(work),
        explained_section(work),
        projection.scores_section(work),
    ]
    if work.trace.has_data:
        sections += [projection.reconstruction_section(work), svd_section(work)]
    return [*sections, checks_section(work)]
