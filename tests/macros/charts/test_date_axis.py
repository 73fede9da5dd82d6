import datetime

import pytest

from macros.charts.drawing.axes import date_axis


@pytest.mark.parametrize(
    ("days", "lang", "labels"),
    [
        ("2025-12-31 2026-01-31 2026-02-28", "en", ["Dec 2025", "Jan 2026", "Feb"]),
        ("2026-07-31 2026-08-28 2026-09-30", "en", ["Jul 2026", "Aug", "Sep"]),
        ("2026-03-31 2026-06-30 2026-12-31", "de", ["Mär 2026", "Jun", "Dez"]),
        ("2026-01-15 2026-02-15", "zh", ["1月 2026", "2月"]),
        ("2023-12-31 2024-12-31 2025-12-31", "en", ["2023", "2024", "2025"]),
    ],
)
def test_a_periods_point_stands_over_its_own_label(days, lang, labels):
    days = [datetime.date.fromisoformat(day) for day in days.split()]
    axis = date_axis(days, lang)
    under = {place: label.replace("\n", " ") for place, label in axis.ticks}
    assert [under[axis.place(day.toordinal())] for day in days] == labels
