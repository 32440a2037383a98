"""TeX becomes MathML, from which every other form of a formula is made."""

from functools import cache
from xml.etree import ElementTree

from math_core import LatexToMathML


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML()


def mathml(tex: str, display: bool = False) -> str:
    markup = _converter().convert_with_local_state(tex, displaystyle=display)
    return markup.replace("&ApplyFunction;", "\u2061")  # XML does not know the name


def mathml_tree(tex: str, display: bool = False) -> ElementTree.Element:
    return ElementTree.fromstring(mathml(tex, display))
