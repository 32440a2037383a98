"""Pandoc reads the Markdown back, as Quarto would and as CommonMark would."""

import json
import re
from pathlib import Path

import pypandoc
import pytest
from bs4 import BeautifulSoup

from pcaexplain.document import Document, Equation, Grid, Math, Paragraph, Strong
from pcaexplain.rendering.formats import render
from tests.rendering.reports import contents, files
from tests.rendering.sample import FOREIGN, NAMES

MORE_NAMES = ["(a) b", "iv. c", ": d", "+ e", "--- f", "x...", "_g_", "a\\", "::: h", '"i"', "^j^"]


def written(*blocks):
    return render(Document("Title", opening=blocks), Path("a.md"))[Path("a.md")].decode()


def read(text, dialect):
    page = pypandoc.convert_text(text, "html", dialect, extra_args=["--wrap=none", "--mathjax"])
    return BeautifulSoup(page, "html.parser")


def formulas(text):
    found = []

    def keep(node):
        if node.get("t") == "Math":
            found.append(node["c"][1])
        return node

    json.loads(pypandoc.convert_text(text, "json", "markdown"), object_hook=keep)
    return found


@pytest.mark.parametrize("dialect", ["markdown", "gfm"])
def test_names_stay_literal(dialect):
    names = [*NAMES, *FOREIGN, *MORE_NAMES]
    table = Grid("", ["name", "bold"], [[name, (Strong(name), "s")] for name in names])
    page = read(written(*map(Paragraph, names), table), dialect)
    assert [each.text for each in page("p")] == names
    assert [row.td.text for row in page.tbody("tr")] == names
    assert [each.text for each in page("strong")] == names


@pytest.mark.parametrize("name", ["sample", "three", "analysis"])
def test_formulas_survive_being_read_as_plain_markdown_first(name):
    """Which is what GitHub does. It keeps a doubled backslash only at the end of a line."""
    text = contents(name, ".md").decode()
    meant = formulas(text)
    assert len(meant) > 15
    left = "".join(read(text, "gfm-tex_math_dollars").find_all(string=True))
    left = " ".join(left.split())
    for tex in meant:
        assert " ".join(tex.replace("\\\\\n", "\\\n").split()) in left
        assert not re.search(r"operatorname|%", tex)


def test_per_cent_signs_stand_outside_formulas():
    lines = r"\begin{aligned} a &= 82.1\% \\ b &= 5\% + c \end{aligned}"
    text = written(Paragraph(("a ", Math("k"), "th ", Math(r"9\%"))), Equation([lines]))
    assert formulas(text) == ["k", "9", r"\displaystyle a = 82.1", r"\displaystyle b = 5", "+ c"]
    assert text.count("$%") == 3


def test_figures_lie_beside_it():
    images = read(contents("sample", ".md").decode(), "markdown")("img")
    assert [image["alt"] for image in images] == ["A line.", *["Two lines that dip."] * 2]
    assert all(files("sample", ".md")[Path(i["src"])].startswith(b"\x89PNG") for i in images)
