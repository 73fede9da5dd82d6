import pytest

from ocr_omission import OcrOmissionError
from ocr_omission.text import decode_text, refuse_unknown_encoding

RUSSIAN = "Итого к оплате 1250 рублей"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RUSSIAN, "cp1251"),
        ("合計金額新台幣一千元整", "big5"),
        ("請求書の合計金額は千円です", "shift_jis"),
        ("page,value\na.png,合计\n", "gbk"),
        ("page,value\na.png,£1,250\n", "cp1252"),
        ("Łączna kwota do zapłaty wynosi 1250 złotych, zażółć gęślą jaźń.", "cp1250"),
        ("Celková částka k úhradě činí 1250 korun, příliš žluťoučký kůň.", "cp1250"),
        ('<meta charset="iso-8859-2"><p>zł</p>', "iso-8859-2"),
        ("one\ftwo", "ascii"),
        ("a~{bc~}d +AOk- +ADw-", "ascii"),
    ],
)
def test_an_encoding_is_told_from_the_text(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "cp866"])
def test_a_named_encoding_is_for_the_files_that_are_not_unicode(saved_as):
    assert decode_text(RUSSIAN.encode(saved_as), encoding="cp866") == RUSSIAN


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(OcrOmissionError, match="Unknown encoding"):
        refuse_unknown_encoding(name)
