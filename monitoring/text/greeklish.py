"""Greek written in Latin letters."""

from monitoring.text.cleaning import fold

_LETTERS = "a v g d e z i th i k l m n x o p r s t y f ch ps o"
_TO_LATIN = str.maketrans(dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _LETTERS.split(), strict=True)))

_FUNCTION_WORDS = """
    kai ki den dn einai eine htan itan gia apo sto sti sth stin sthn ston sta stis stous tou tis ths tin thn tous twn
    tha pou mou sou sas oti oxi ohi poly poli polu alla auto afto ayto auti auth exei exw exo eixe edw edo twra tora
    mia ena giati otan akoma tipota pws prin meta ola olous kati eimai re
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


def to_greeklish(text: str) -> str:
    """One common spelling of Greek text in Latin letters, folded."""
    return fold(text).replace("ου", "ou").translate(_TO_LATIN)


def is_greeklish(words: list[str]) -> bool:
    """Whether folded words are Greeklish. Any one function word is also a word somewhere else, so it takes two."""
    return len(FUNCTION_WORDS.intersection(words)) >= max(2, min(4, len(words) / 10))
