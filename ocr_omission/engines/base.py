"""What every engine provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from ocr_omission.cache import Identity
from ocr_omission.errors import UnavailableError
from ocr_omission.model.page import OutputBlock, Page

Settings = Mapping[str, str | int | float | bool]


class Engine(ABC):
    """Holds settings alone, so that it can be sent to a worker, which loads the model once."""

    name: ClassVar[str]
    defaults: ClassVar[Settings]

    def __init__(self, settings: Settings) -> None:
        if unknown := sorted(set(settings) - set(self.defaults)):
            raise UnavailableError(
                f"{self.name} has no setting '{unknown[0]}'. It has: {', '.join(self.defaults)}."
            )
        self.settings = {**self.defaults, **settings}

    @abstractmethod
    def identity(self) -> Identity:
        """Raises UnavailableError, with the remedy, if the engine is not installed."""

    def needs_download(self) -> bool:
        return False

    @abstractmethod
    def read(self, page: Page) -> list[OutputBlock]: ...
