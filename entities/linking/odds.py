"""The odds that a sighting means a subject.

They weigh how often this audience writes the subject's name that way against how often the same letters turn up
for another reason: as everyday words, or as somebody else's name. Rates are per text. A factor says how much more
often a clue goes with the name than with the other reasons.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from entities.linking.forms import WHOLE_NAMES, Form, Forms, Shape, Subject
from entities.linking.frequency import UNUSUAL_WORD, is_greek, phrase_frequency, word_frequency
from entities.linking.neighbours import IN_LONGER_NAME, neighbour_factor
from entities.linking.sightings import Case, Look
from entities.linking.spelling import Spelling
from entities.linking.spotting import Tag

WORDS_PER_TEXT = 15
CERTAIN = 1e4

# How often a form is used, for each use of the whole name.
_SHAPE_RATES = {
    Shape.FULL: 1.0,
    Shape.ALIAS: 1.0,
    Shape.VARIANT: 0.3,
    Shape.SURNAME: 0.3,
    Shape.FIRST_NAME: 0.15,
    Shape.OPENING: 0.1,
    Shape.PART: 0.02,
    Shape.INITIALS: 0.02,
    Shape.CLIPPED: 0.02,
}
_SPELLING_RATES = {Spelling.EXACT: 1.0, Spelling.INFLECTED: 0.4, Spelling.TRANSLITERATED: 0.4, Spelling.MISSPELT: 0.03}
_CASE_FACTORS = {Case.CAPITAL: 20.0, Case.UNCLEAR: 0.6, Case.CARELESS: 0.2}  # for LOWER, the event's posts say
_CAPITAL_ON_A_PART = 6.0  # a part of a name is often a name in its own right
_MISSPELT_ALONE = 0.2
_TAG_FACTORS = {None: 1.0, Tag.WHOLE: 5.0, Tag.INSIDE: 0.3}
_QUOTED = 30.0
_BROKEN = 0.05
_FULL_PERSONAL_NAME = 100.0  # a first name and a surname meet by chance far less than the words of a phrase do
_RELATIVE = 0.3  # the most odds for a surname after another first name: however rare it is, relatives share it

# An entity not yet seen is taken to get this share of an average entity's attention, up to a rate.
_UNSEEN_SHARE = 0.2
_MOST_UNSEEN_RATE = 0.003
_CREDITED_SHARE = 0.3
_LEAST_TEXTS = 50  # a smaller sample is padded, so that one post does not set a rate
_DISTINCTIVE = 1e-6
_MOST_RIVALS = 8  # a part that more names share can only mean one that the event is known to talk about
_LIKELY = 0.5


class Meaning(NamedTuple):
    form: Form
    odds: float


class Usage:
    """Learns from the `looks` of a sample of `size` texts who is talked about, and which names have other uses."""

    def __init__(self, forms: Forms, looks: Mapping[Look, int], size: int) -> None:
        self._forms = forms
        self._size = max(size, _LEAST_TEXTS)
        self._named: dict[Subject, float] = {}
        self._everyday: Counter[str] = Counter()
        self._namesakes: Counter[str] = Counter()
        # The odds for subjects that nobody has named stay the same while the others' are learnt.
        self._weigh_once = lru_cache(len(looks))(self._weigh)

        # Posts that never name the catalogue beyond doubt are probably about something else.
        cases: Counter[Case] = Counter()
        for look, count in looks.items():
            if self._is_distinctive(look):
                cases[look.case] += count
        attention = (cases.total() + 10) / (size + 20)
        self._unseen_rate = min(_MOST_UNSEEN_RATE, _UNSEEN_SHARE * attention / max(1, len(forms.entities)))

        # How often this audience leaves the capitals off a name while using them elsewhere.
        self._laziness = (cases[Case.LOWER] + 0.5) / (cases[Case.CAPITAL] + 25)
        self._count_other_uses(looks)
        # The clearest mentions show who is talked about, which makes further mentions clear.
        self._named = self._count_mentions(looks)
        self._named = self._count_mentions({look: n for look, n in looks.items() if self._may_be_named(look)})

    def rate(self, subject: Subject) -> float:
        """The share of texts that name the subject in full, by several words or by surname."""
        return self._named.get(subject, 0) / self._size + self._unseen_rate * (1 if subject.entity else _CREDITED_SHARE)

    def meanings(self, look: Look) -> list[Meaning]:
        """The likeliest form for each subject that the look may mean."""
        return self._weigh(look) if self._may_be_named(look) else self._weigh_once(look)

    def _weigh(self, look: Look) -> list[Meaning]:
        forms = self._forms.by_letters[look.letters]
        if len(forms) > _MOST_RIVALS:
            forms = [form for form in forms if form.shape in WHOLE_NAMES or form.subject in self._named]
        best: dict[Subject, Meaning] = {}
        for form in forms:
            odds = self._odds(look, form)
            if odds and (form.subject not in best or odds > best[form.subject].odds):
                best[form.subject] = Meaning(form, odds)
        return list(best.values())

    def _odds(self, look: Look, form: Form) -> float:
        if form.shape is Shape.TRUSTED:
            return CERTAIN**2 if look.spelling is Spelling.EXACT and look.tag is not Tag.INSIDE else 0.0
        if look.tag is Tag.INSIDE and form.shape in (Shape.CLIPPED, Shape.INITIALS) and len(look.letters) < 4:
            return 0.0  # so few letters hide in any hashtag
        own = self.rate(form.subject) * _SHAPE_RATES[form.shape] * _spelling_rate(look, form)
        own *= _TAG_FACTORS[look.tag] * (_QUOTED if look.is_quoted else 1) * (_BROKEN if look.is_broken else 1)
        everyday = _frequency(look, form) * WORDS_PER_TEXT
        if form.subject.is_person and form.shape in WHOLE_NAMES and len(form.words) > 1:
            return _FULL_PERSONAL_NAME * own / everyday
        everyday += self._everyday.get(look.letters, 0) / self._size
        namesakes = _SHAPE_RATES[Shape.SURNAME] * self._namesakes.get(look.letters, 0) / self._size
        neighbours = neighbour_factor(look, form)
        odds = own * neighbours / (everyday / self._case_factor(look, form) + namesakes)
        if neighbours == IN_LONGER_NAME and form.shape is Shape.SURNAME and self._is_strangers_name(look):
            return min(odds, _RELATIVE)
        return odds

    def _is_strangers_name(self, look: Look) -> bool:
        before = look.name_before
        return before not in self._forms.by_letters and word_frequency(before, look.language) < UNUSUAL_WORD

    def _case_factor(self, look: Look, form: Form) -> float:
        if look.case is Case.LOWER:
            return self._laziness * (0.5 if form.subject.is_work else 2)  # a title needs its capitals more
        if look.case is Case.CAPITAL and form.shape not in WHOLE_NAMES and len(form.words) == 1:
            return _CAPITAL_ON_A_PART
        return _CASE_FACTORS[look.case]

    def _count_mentions(self, looks: Mapping[Look, int]) -> dict[Subject, float]:
        named: defaultdict[Subject, float] = defaultdict(float)
        for look, count in looks.items():
            forms = self._forms.by_letters[look.letters]
            if look.case is Case.LOWER or look.spelling is Spelling.MISSPELT or not any(map(_is_telling, forms)):
                continue
            meanings = self.meanings(look)
            total = 1 + sum(odds for _, odds in meanings)
            for form, odds in meanings:
                if _is_telling(form) and odds / total > _LIKELY:
                    named[form.subject] += count * odds / total
        return named

    def _may_be_named(self, look: Look) -> bool:
        return any(form.subject in self._named for form in self._forms.by_letters[look.letters])

    def _count_other_uses(self, looks: Mapping[Look, int]) -> None:
        capital: Counter[str] = Counter()
        for look, count in looks.items():
            if look.spelling is not Spelling.EXACT:
                continue
            if all(neighbour_factor(look, form) <= IN_LONGER_NAME for form in self._forms.by_letters[look.letters]):
                self._namesakes[look.letters] += count
            elif look.case is Case.LOWER:
                self._everyday[look.letters] += count
            elif look.case is not Case.CARELESS:
                capital[look.letters] += count
        for letters, count in self._everyday.items():
            self._everyday[letters] = max(0, count - round((0.1 + 3 * self._laziness) * capital[letters]))

    def _is_distinctive(self, look: Look) -> bool:
        return look.spelling is Spelling.EXACT and any(
            form.shape in WHOLE_NAMES and len(form.words) > 1 and _frequency(look, form) < _DISTINCTIVE
            for form in self._forms.by_letters[look.letters]
        )


def _is_telling(form: Form) -> bool:
    """Whether a form's uses count towards its subject's fame. An organiser's edit must leave the statistics alone."""
    if form.shape is Shape.TRUSTED:
        return False
    return len(form.words) > 1 or form.shape in (Shape.FULL, Shape.ALIAS, Shape.SURNAME)


def _spelling_rate(look: Look, form: Form) -> float:
    is_lone_slip = look.spelling is Spelling.MISSPELT and len(form.words) == 1
    return _SPELLING_RATES[look.spelling] * (_MISSPELT_ALONE if is_lone_slip else 1)


def _frequency(look: Look, form: Form) -> float:
    """Of the words as written or, where they are run together or in Greeklish, as the catalogue has them."""
    written = phrase_frequency(look.written, look.language)
    if look.spelling is Spelling.MISSPELT:
        return max(written, phrase_frequency(form.words, look.language) * _spelling_rate(look, form))
    if (look.tag and len(form.words) > len(look.written)) or is_greek(form.words[0]):
        return max(written, phrase_frequency(form.words, look.language))
    return written
