from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from monitoring.readers import reasons
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.times import DateOrderError, find_date_order, parse_time

ATHENS = ZoneInfo("Europe/Athens")
MOMENT = datetime(2025, 11, 6, 18, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "spelling",
    [
        *("2025-11-06T18:30:00Z", "2025-11-06 20:30", "2025-11-06T13:30:00.000-0500", "2025/11/06 20:30:00"),
        *("Thu Nov 06 18:30:00 +0000 2025", "Thu, 06 Nov 2025 18:30:00 GMT", "2025-11-06 13:30:00 EST"),
        *("Thu Nov 06 2025 20:30:00 GMT+0200 (Eastern European Standard Time)", "2025/11/06 8:30:00 PM GMT+2"),
        *("1762453800", "1762453800.0", 1762453800000, "1762453800000000", "45967.854166667", "45967,854166667"),
        *("6 November 2025 20:30", "Nov 6, 2025 at 8:30 PM", "06-Nov-2025 08:30PM", "Nov 6, 2025 · 6:30 PM UTC"),
        *("6/11/25 20:30", "06.11.2025 20:30:00", "6/11/2025 8:30:00 μμ", "20:30 06-11-2025", "06/11/2025T18:30Z"),
        *("Πέμπτη 6 Νοεμβρίου 2025, 8:30 μ.μ.", "20251106T183000Z"),
    ],
)
def test_spellings_of_one_moment(spelling):
    assert parse_time(spelling, ATHENS, lambda: "dmy") == MOMENT


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        *((blank, reasons.NO_TIME) for blank in (None, " ", "NA")),
        *((bad, reasons.BAD_TIME) for bad in ("soon", "20:30", "6 November", "31/02/2025", "2025-11-06 10:00 XYZ")),
        ("1.76245E+12", reasons.ROUNDED_TIME),
        *((absurd, reasons.ABSURD_TIME) for absurd in ("0001-01-01T00:00:00Z", "2099-01-01", "0", "1970-01-01")),
    ],
)
def test_nothing_is_made_up(value, reason):
    with pytest.raises(UnreadableError) as raised:
        parse_time(value, ATHENS, lambda: "dmy")
    assert raised.value.reason == reason


@pytest.mark.parametrize(
    ("dates", "order"),
    [(["3/4/25", "13/4/25"], "dmy"), (["3/4/25 13:00", "4/13/25"], "mdy"), (["5/5/25", "2025-03-04"], "dmy")],
)
def test_a_column_can_prove_its_order(dates, order):
    assert find_date_order(enumerate(dates)) == order


@pytest.mark.parametrize("dates", [["5/5/25", "3/4/25"], ["13/4/25", "3/4/25", "4/13/25"]])
def test_day_and_month_are_never_guessed(dates):
    with pytest.raises(DateOrderError, match=r"“3/4/25” on line 3 .* --date-order"):
        find_date_order(enumerate(dates, start=2))


@given(st.text() | st.text("0123456789/-.:+ TZeΜπμ", max_size=25) | st.floats() | st.integers())
def test_any_value_gives_a_plausible_time_or_a_reason(value):
    with suppress(UnreadableError):
        assert 1994 <= parse_time(value, ATHENS, lambda: "mdy").year <= datetime.now(UTC).year + 3
