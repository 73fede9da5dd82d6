from ocr_omission.files.placement import MisalignedError, place

__all__ = ["MisalignedError", "place"]
