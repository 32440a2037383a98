"""Pages as Chromium shows them."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

import pcaexplain
from tests.rendering.reports import EXAMPLES, MAKERS, contents

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")

DESKTOP, PHONE = 1280, 360
PAGE_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
SCROLLING = """selector => [...document.querySelectorAll(selector)]
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => box.textContent.slice(0, 80))"""
STYLES = """() => [...document.querySelectorAll('body, #host, #host *')].map(element => {
    const style = getComputedStyle(element);
    return [...style].filter(name => !/height|size|origin/.test(name) || name == 'font-size')
        .map(name => name + ':' + style.getPropertyValue(name)).join(';')
})"""
HOST = """<div id="host"><h1>a</h1><h2 class="step">b</h2>
<p class="note lead">c <a href="#">d</a></p>
<table class="table"><tr><th>e</th><td class="text">f</td></tr></table>
<pre><code>g</code></pre></div>"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    page = browser.new_page(offline=True, viewport={"width": DESKTOP, "height": 900})
    yield page
    page.close()


def show(page, name, folder):
    path = folder / "report.html"
    path.write_bytes(contents(name, ".html"))
    page.goto(path.as_uri())
    page.evaluate("document.fonts.ready")
    return path.as_uri()


@pytest.mark.parametrize("name", MAKERS)
def test_a_page_fits_its_screen_and_asks_for_nothing(page, name, tmp_path):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    address = show(page, name, tmp_path)
    assert [url for url in asked if not url.startswith("data:")] == [address]
    assert page.evaluate(PAGE_OVERFLOW) == 0
    if name != "sample":  # whose formula is too wide on purpose
        assert page.evaluate(SCROLLING, ".equation, p") == []
    page.set_viewport_size({"width": PHONE, "height": 700})
    assert page.evaluate(PAGE_OVERFLOW) == 0


def test_a_small_lesson_needs_no_scrolling_of_formulas_on_a_phone(page, tmp_path):
    page.set_viewport_size({"width": PHONE, "height": 700})
    show(page, "two", tmp_path)
    assert page.evaluate(SCROLLING, ".equation, p") == []


@pytest.mark.parametrize(
    ("name", "width"), [("two", PHONE), ("analysis", DESKTOP), ("feedback", PHONE)]
)
def test_axe_finds_nothing_serious(page, name, width, tmp_path):
    page.set_viewport_size({"width": width, "height": 900})
    show(page, name, tmp_path)
    results = Axe().run(page, options={"resultTypes": ["violations"]}).response
    assert results["passes"]
    serious = [each for each in results["violations"] if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


def test_notebook_output_leaves_the_rest_of_the_page_alone(page):
    page.set_content(HOST)
    before = page.evaluate(STYLES)
    step = pcaexplain.explain(EXAMPLES / "four-points.csv").step("covariance")
    page.set_content(HOST + step._repr_html_())
    assert page.evaluate(STYLES) == before
    assert "STIX" in page.evaluate("getComputedStyle(document.querySelector('.report')).fontFamily")
