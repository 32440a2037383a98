from pathlib import Path

import pytest

from pcaexplain import InputError
from pcaexplain.cli.main import main
from pcaexplain.document import Document
from pcaexplain.rendering.formats import render
from pcaexplain.rendering.layout import Layout
from tests.rendering.reports import EXAMPLES


def page(folder):
    path = Path("a.html")
    return render(Document("Title"), path, layout=Layout(templates=folder))[path].decode()


def test_a_course_header_reaches_each_format(tmp_path):
    for kind in ("html", "md", "tex"):
        (tmp_path / f"header.{kind}.j2").write_text(f"Statistik für {kind}", "utf-8-sig")
    outputs = [f"-o{tmp_path}/a.{kind}" for kind in ("html", "md", "tex")]
    data = str(EXAMPLES / "covariance.txt")
    assert main(["report", data, "--matrix", "--templates", str(tmp_path), *outputs]) == 0
    for kind in ("html", "md", "tex"):
        assert f"Statistik für {kind}" in (tmp_path / f"a.{kind}").read_text("utf-8")


def test_custom_styles_come_last_and_a_logo_is_embedded(tmp_path):
    (tmp_path / "custom.css").write_text("h1 > a { color: red }")
    (tmp_path / "logo.png").write_bytes(b"logo")
    (tmp_path / "header.html.j2").write_text("""<img src="{{ embed('logo.png') }}">""")
    assert "h1 > a { color: red }\n</style>" in page(tmp_path)
    assert 'src="data:image/png;base64,bG9nbw=="' in page(tmp_path)


def test_a_template_can_extend_ours(tmp_path):
    (tmp_path / "page.html.j2").write_text(
        '{% extends "pcaexplain/page.html.j2" %}{% block body %}{{ super() }}Foot{% endblock %}'
    )
    assert page(tmp_path).index("</h1>") < page(tmp_path).index("Foot")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\n{% if %}", "header.html.j2, line 2"),
        ("{{ course }}", "'course' is undefined"),
        ("{{ embed('logo.png') }}", "no file logo.png"),
    ],
)
def test_a_faulty_template_is_explained(tmp_path, source, message):
    (tmp_path / "header.html.j2").write_text(source)
    with pytest.raises(InputError, match=message):
        page(tmp_path)


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        page(tmp_path / "absent")
