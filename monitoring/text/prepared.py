from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from monitoring.text.cleaning import clean, fold
from monitoring.text.language import detect_language
from monitoring.text.tokens import is_stop_word, stem, stop_words, words


@dataclass(frozen=True)
class PreparedText:
    """A text and its language. Tokens are worked out when a method first asks for them."""

    text: str
    language: str
    cleaned: str | None = field(default=None, compare=False, repr=False)  # `clean(text)`, where that is at hand

    @cached_property
    def words(self) -> list[str]:
        """Folded words, without links and handles. A hashtag counts as its word."""
        return words(fold(self.cleaned or clean(self.text)))

    @cached_property
    def content_words(self) -> list[str]:
        listed = stop_words(self.language)
        unlisted = [word for word in self.words if word not in listed]  # far quicker than a call for each word
        return [word for word in unlisted if "'" not in word or not is_stop_word(word, self.language)]

    @cached_property
    def terms(self) -> list[str]:
        """The stem of each content word."""
        return [stem(word, self.language) for word in self.content_words]


def prepare(text: str, expected_languages: Sequence[str] = ()) -> PreparedText:
    cleaned = clean(text)
    return PreparedText(text, detect_language(cleaned, expected_languages), cleaned)
