"""Bytes become text."""


def decode(raw: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
