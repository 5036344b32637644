import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from monitoring.sources.faults import Fault, SourceError
from monitoring.sources.matching import Keyword
from monitoring.sources.x.api import query_for
from monitoring.sources.x.billing import Meter
from monitoring.sources.x.collector import XCollector


@pytest.mark.parametrize(
    ("keyword", "query"),
    [
        ("#Fest_26", "#fest_26"),
        ("Θερμαϊκός", '("θερμαϊκός" OR "θερμαικος")'),
        ("@Fest", "(@fest OR from:fest)"),
        ("apollon + projector", '"apollon" "projector"'),
        ('a" OR lang:en "', '"a or lang en"'),
    ],
)
def test_queries(keyword, query):
    assert query_for(Keyword.parse(keyword)) == query


@given(st.text('ab #@"():-+'))
def test_no_keyword_becomes_an_operator(typed):
    assume((keyword := Keyword.parse(typed)).is_usable)
    assert re.fullmatch(r'(("[ab ]+"|#[ab]+|\(@[ab]+ OR from:[ab]+\)) ?)+', query_for(keyword))


@pytest.mark.parametrize(
    ("fault", "waits"),
    [(Fault.DROPPED, [0.25, 0.5, 16]), (Fault.SERVER_ERROR, [5, 10, 320]), (Fault.RATE_LIMITED, [60, 120, 960])],
)
def test_the_back_off_that_x_asks_for(fault, waits):
    collector = XCollector(None, None, None, None)
    assert [collector.backoff(SourceError(fault), failures) for failures in (1, 2, 5000)] == waits


def test_included_posts_and_users_are_charged_once():
    page, meter = (
        {"data": {"id": "1"}, "includes": {"tweets": [{"id": "1"}, {"id": "2"}], "users": [{"id": "1"}]}},
        Meter(),
    )
    assert [meter.charge(page), meter.charge(page)] == [20, 0]
