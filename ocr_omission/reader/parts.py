from ocr_omission.reader.pixels import read_parts

__all__ = ["read_parts"]
