from ocr_omission.score.table import Fact as Fact
