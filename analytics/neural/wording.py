"""Rewrite a post in the plain wording that the network was pretrained on."""

import html
import re

from analytics.neural.greek import from_greeklish, has_greek, respell
from monitoring.text.cleaning import HANDLE, HASHTAG, URL

_EMOJI_MODIFIERS, _HALF_CHARACTERS = "\ufe0f\U0001f3fb-\U0001f3ff", "\ud800-\udfff"
_NOISE = re.compile(rf"^RT {HANDLE.pattern}:?|(?i:{URL.pattern})|[{_EMOJI_MODIFIERS}{_HALF_CHARACTERS}]")
_HANDLES = re.compile(rf"{HANDLE.pattern}(?:\s+{HANDLE.pattern})*")
_WORD_BREAK = re.compile(r"_|(?<=[a-zά-ώ])(?=[A-ZΑ-Ω\d])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_CAPITALS = re.compile(r"\b[A-ZÀ-ÞΆ-ΫЀ-Я]{2,}(?:['’][A-Z]+)?\b")
_STRETCHED = re.compile(r"([^\d★☆⭐])\1{3,}")  # Digits and stars are counted, not stretched.


def plain(text: str, language: str = "und") -> str:
    """Drop links, hide handles, split hashtags into words, calm capitals and stretched letters, and respell Greek."""
    text = _HANDLES.sub("@", _NOISE.sub("", html.unescape(text)))
    text = HASHTAG.sub(lambda tag: " #" + _WORD_BREAK.sub(" ", tag[1]), text)
    text = _STRETCHED.sub(r"\1\1\1", _CAPITALS.sub(lambda word: word[0].lower(), text))
    if has_greek(text):
        return respell(text)
    return from_greeklish(text) if language == "el" else text
