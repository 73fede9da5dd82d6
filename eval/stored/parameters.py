"""The constants that a study was measured with."""

from collections.abc import Mapping

Parameter = int | float | str | list[float]
Parameters = Mapping[str, Parameter]
"""The numbers that decide a figure, by the name that pages give to `constant`."""


class Share(float):
    """A parameter that pages print as a percentage."""
