"""Bytes become text."""

import logging

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it warns of an empty file


def decode(raw: bytes) -> str:
    """With every line ended by a line feed alone."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
