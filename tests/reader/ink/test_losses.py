"""Each kind of loss that users of OCR engines report is found, on a drawn page."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from ocr_omission.model.boxes import Box, covered_share, overlap, scaled
from ocr_omission.model.page import OutputBlock
from ocr_omission.reader.regions import corners_of, read_region, widened


@pytest.mark.parametrize("digit", "0147")
def test_a_lone_digit_in_a_ruled_cell(sheet, digit):
    sheet.grid(4, 12, columns=3, rows=3)
    sheet.write(4.5, 14.1, "Units", read=True)
    sheet.write(12.5, 14.1, "250", read=True)
    sheet.assert_only_loss(sheet.write(9.7, 14.1, digit), digit)


@pytest.mark.parametrize("number", ["1", "7", "11", "iv", "3."])
def test_a_page_number(sheet, number):
    sheet.assert_only_loss(sheet.write(25, 33, number), number)


@pytest.mark.parametrize("gap", [0.15, 0.6], ids=["close", "spaced"])
def test_a_minus_sign_outside_its_number(sheet, gap):
    sheet.line(9.55 - gap, 12.65, 10 - gap, 12.65)
    sheet.write(10, 12, "1,250.00", read=True)
    (sign,) = sheet.findings()
    assert sign.text == "-"
    assert overlap(sign.box, Box(*sheet.at(8.8, 12.4, 10, 12.9))) > 0.9


@pytest.mark.parametrize("number", ["(171)", "-2%", "-1,250.75", "$4.10"])
def test_a_number_keeps_its_sign_and_brackets(sheet, number):
    sheet.assert_only_loss(sheet.write(20, 14, number), number)


@pytest.mark.parametrize(
    "line", ["Сумма к оплате до конца года", "Το συνολικό ποσό πληρωμής", "المبلغ الإجمالي المستحق"]
)
def test_a_line_in_a_script_that_cannot_be_read_has_no_text(sheet, line):
    fonts = pytest.importorskip("matplotlib").get_data_path() + "/fonts/ttf"
    box = sheet.write(4, 14, line, font=ImageFont.truetype(f"{fonts}/DejaVuSans.ttf", sheet.em))
    findings = sheet.findings()
    assert sum(finding.box[2] - finding.box[0] for finding in findings) > 0.85 * (box[2] - box[0])
    assert {finding.text for finding in findings} == {""}
    assert (
        read_region(
            np.asarray(sheet.image.convert("L")), widened(corners_of(box), 0.2, 0.2)
        ).presence
        > 0.6
    )


def test_a_blurred_line_between_tight_lines_that_were_read(new_sheet):
    sheet, terms = new_sheet(14), "goods remain the property of the seller until paid for in full"
    boxes = [sheet.write(4, 14 + 0.7 * n, terms, read=n != 1, scale=0.65) for n in range(3)]
    sheet.image = sheet.image.filter(ImageFilter.GaussianBlur(0.8))
    findings = sheet.findings()
    assert all(overlap(finding.box, boxes[1]) > 0.6 for finding in findings)
    assert sum(f.box[2] - f.box[0] for f in findings) > 0.85 * (boxes[1][2] - boxes[1][0])


def test_a_coarse_scan_that_was_enlarged(new_sheet):
    sheet = new_sheet(12)
    sheet.grid(4, 12, columns=6, rows=4)
    cells = [(4.6 + 4 * (n % 6), 12.3 + 1.8 * (n // 6), str(7 * n**2)) for n in range(24)]
    lost = [sheet.write(*cell, read=n % 2) for n, cell in enumerate(cells)][::2]
    sheet.image = sheet.image.resize(sheet.at(150, 108), Image.Resampling.BILINEAR)
    sheet.blocks = [OutputBlock(block.text, scaled(block.box, 3)) for block in sheet.blocks]
    findings = sheet.findings()
    assert sorted(finding.text for finding in findings) == sorted(cell[2] for cell in cells[::2])
    assert all(any(overlap(scaled(box, 3), f.box) > 0.6 for f in findings) for box in lost)


@pytest.mark.parametrize("ground", ["black", "navy", "#707070"])
def test_light_text_on_a_dark_band(sheet, ground):
    sheet.draw.rectangle(sheet.at(3, 11.8, 45, 13.5), ground)
    sheet.assert_only_loss(sheet.write(5, 12, "Amount due 480", fill="white"), "Amount due 480")


def test_a_date_under_a_red_seal(sheet):
    date = sheet.write(20, 20, "2024-03-15")
    seal = Image.new("RGB", sheet.image.size, "white")
    red, pen = (225, 40, 45), ImageDraw.Draw(seal)
    pen.ellipse(sheet.at(17, 14, 28, 25), outline=red, width=sheet.em // 3)
    pen.regular_polygon((*sheet.at(22.5, 19.5), 2 * sheet.em), 5, fill=red)
    pen.text(sheet.at(19.5, 16), "APPROVED", red, ImageFont.load_default(1.2 * sheet.em))
    sheet.image = ImageChops.multiply(sheet.image, seal)
    sheet.assert_only_loss(date, "2024-03-15")
    (mark,) = sheet.findings("mark")
    assert covered_share(Box(*sheet.at(17, 14, 28, 25)), [mark.box]) > 0.9


@pytest.mark.parametrize("degrees", [90, -90, 12, -30, 45])
def test_vertical_and_slanted_text(sheet, degrees):
    sheet.assert_only_loss(sheet.write_turned(30, 14, "Invoice 20417", degrees), "Invoice 20417")


@pytest.mark.parametrize("label", ["0.5", "2040", "yes"])
def test_a_short_sideways_label_on_an_axis(sheet, label):
    sheet.line(12, 10, 12, 30)
    sheet.line(11.4, 15, 12, 15)
    sheet.assert_only_loss(sheet.write_turned(10, 14.3, label, 90), label)


def test_a_digit_beside_a_loose_box_that_starts_with_the_same_digit(sheet):
    lost = sheet.write(10, 14, "2")
    x0, y0, x1, y1 = sheet.write(11.5, 14, "250")
    sheet.blocks.append(OutputBlock("250", Box(x0 - 0.8 * sheet.em, y0, x1, y1)))
    sheet.assert_only_loss(lost, "2")


@pytest.mark.parametrize("shade", ["#c8c8c8", "#dcdcdc"])
def test_pale_text(sheet, shade):
    sheet.assert_only_loss(sheet.write(4, 14, "Balance 96.40", fill=shade), "Balance 96.40")


@pytest.mark.parametrize(("em", "scale"), [(24, 0.5), (42, 0.4), (50, 0.33)])
def test_fine_print(new_sheet, em, scale):
    sheet, terms = new_sheet(em), "Interest of 24% applies after 30 days"
    sheet.assert_only_loss(sheet.write(4, 30, terms, scale=scale), terms)


@pytest.mark.parametrize("scale", [2.5, 5, 9])
def test_a_headline(sheet, scale):
    sheet.assert_only_loss(sheet.write(4, 14, "HERALD", scale=scale), "HERALD")


def test_a_word_in_the_middle_of_a_line(sheet):
    end = sheet.write(4, 14, "Pay the", read=True)[2] / sheet.em
    lost = sheet.write(end + 0.3, 14, "full")
    sheet.write(lost[2] / sheet.em + 0.3, 14, "amount", read=True)
    sheet.assert_only_loss(lost, "full")


def test_a_dense_page_past_the_engines_limit_on_boxes(new_sheet):
    sheet = new_sheet(14, width=110, height=70, prose=False)
    cells = [(2 + 3.5 * column, 2 + 1.6 * row) for row in range(38) for column in range(30)]
    boxes = [sheet.write(*cell, str(100 + n % 900), read=n < 1000) for n, cell in enumerate(cells)]
    found = [finding.box for finding in sheet.findings()]
    assert all(any(overlap(box, other) > 0.5 for box in boxes[1000:]) for other in found)
    assert all(any(overlap(box, other) > 0.6 for other in found) for box in boxes[1000:])


@pytest.mark.parametrize(("width", "height"), [(600, 2), (14, 600)], ids=["wide", "tall"])
def test_a_very_long_thin_image(new_sheet, width, height):
    sheet = new_sheet(20, width, height, prose=False)
    sheet.write(1, 0.4, "Opening balance", read=True)
    sheet.assert_only_loss(sheet.write(width - 9, height - 1.6, "Total 78.20"), "Total 78.20")


def test_a_line_longer_than_the_recogniser_takes(new_sheet):
    sheet, line = new_sheet(16, 200, 3, prose=False), " ".join(["carried forward 1,250"] * 16)
    sheet.assert_only_loss(sheet.write(1, 1, line), line)


def test_a_word_on_the_seam_between_two_windows_is_found_once(new_sheet):
    sheet = new_sheet(20, width=200, height=12)
    sheet.assert_only_loss(sheet.write(97.5, 9, "Total 78.20"), "Total 78.20")


@pytest.mark.parametrize("text", ["合计人民币叁仟元整", "男"])
def test_chinese(sheet, text):
    try:
        font = ImageFont.truetype("NotoSansCJK-Regular.ttc", sheet.em, index=2)
    except OSError:
        pytest.skip("Noto Sans CJK is not installed")
    sheet.write(4, 10, "申请人姓名及联系方式", read=True, font=font)
    sheet.assert_only_loss(sheet.write(4, 14, text, font=font), text)


@pytest.mark.parametrize(
    ("screen", "ink"),
    [
        (lambda y, x: (y % 3 == 0) & (x % 3 == 0), "black"),
        (lambda y, x: (y + x) % 4 == 0, "black"),
        (lambda y, x: (y % 3 > 0) | (x % 3 > 0), "white"),
    ],
    ids=["dots", "hatching", "dark"],
)
def test_text_on_a_halftone_or_a_hatching(new_sheet, screen, ink):
    sheet = new_sheet(24)
    stencil = Image.fromarray(screen(*np.indices((3 * sheet.em, 30 * sheet.em))))
    sheet.image.paste("black", sheet.at(3, 13), stencil)
    assert sheet.findings() == []
    sheet.assert_only_loss(sheet.write(5, 14, "Subtotal 415", fill=ink), "Subtotal 415")


@pytest.mark.parametrize(
    "blocks", [[], [OutputBlock(" ", Box(0, 0, 5000, 5000))]], ids=["none", "blank"]
)
def test_empty_output_for_a_page_of_text(sheet, blocks):
    lines, sheet.blocks = sheet.blocks, blocks
    found = [finding.box for finding in sheet.findings()]
    assert all(covered_share(line.box, found) > 0.8 for line in lines)


def test_a_slanted_block_covers_only_its_polygon(new_sheet):
    sheet = new_sheet(24)
    sheet.write_turned(10, 12, "Received with thanks on Friday", 45)
    outline = [sheet.at(*corner) for corner in ((9, 22), (20, 11), (22, 13), (11, 24))]
    sheet.blocks.append(OutputBlock.from_polygon("Received with thanks on Friday", outline))
    sheet.assert_only_loss(sheet.write(18, 21, "4,075"), "4,075")
