"""What a report says, free of any output format."""

from pcaexplain.document.blocks import (
    Block,
    Check,
    Document,
    Equation,
    Figure,
    Grid,
    Items,
    Listing,
    Note,
    Paragraph,
    Plot,
    Section,
    WritingSpace,
    paragraph,
)
from pcaexplain.document.text import Code, Content, Math, Piece, Strong, Text, pieces, prose

__all__ = [
    "Block",
    "Check",
    "Code",
    "Content",
    "Document",
    "Equation",
    "Figure",
    "Grid",
    "Items",
    "Listing",
    "Math",
    "Note",
    "Paragraph",
    "Piece",
    "Plot",
    "Section",
    "Strong",
    "Text",
    "WritingSpace",
    "paragraph",
    "pieces",
    "prose",
]
