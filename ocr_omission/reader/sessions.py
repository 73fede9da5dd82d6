from ocr_omission.reader.networks import session

__all__ = ["session"]
