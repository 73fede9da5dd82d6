"""A table as the page has it, in place of the output's. What is in any doubt is left alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from ocr_omission.judges.tables.tracing import Tracing, key_of
from ocr_omission.layout.tables import Phrase, Row, Table
from ocr_omission.model.finding import Edit
from ocr_omission.model.words import RAISED, Word, is_unspaced

_TO_RAISED = str.maketrans("0123456789", RAISED)
_TIGHT = 0.5
"""Heights of a line between two lines of one cell, at most."""


def edits_for(tracing: Tracing) -> list[Edit]:
    table, theirs = tracing.table, tracing.document.theirs
    if not (table.is_evident and _has_certain_columns(table) and _is_surely_read(tracing)):
        return []
    body, stretch = _body_rows(table), _replaceable(tracing)
    if not body or not stretch:
        return []
    first, last = theirs[stretch[0]].origin, theirs[stretch[-1]].origin
    if not (first and first.span and last and last.span and first.file == last.file):
        return []
    rows = [_texts(row, tracing) for row in (*_header_rows(table), *body)]
    return [Edit((first.span[0], last.span[1]), rows)]


def _has_certain_columns(table: Table) -> bool:
    body = [row for row in table.full_rows if row[0].row >= table.body]
    each_apart = all(
        None not in (columns := [phrase.column for phrase in row]) and len({*columns}) == len(row)
        for row in body
    )
    used = {phrase.column for row in body for phrase in row}
    # A line over several columns with nothing under it may be their headings, set close.
    headed = {n for row in table.rows[: table.body] for phrase in row for n in phrase.columns}
    all_used = table.framed or (len(used) == table.width and headed == {*table.headings})
    # Names between columns of values may begin a second table, set beside the first.
    values = sorted(table.value_columns)
    is_one = table.framed or all(after - before == 1 for before, after in pairwise(values))
    return each_apart and all_used and is_one


def _is_surely_read(tracing: Tracing) -> bool:
    """Of a scan, we trust only the words that the output has too."""
    document = tracing.document
    for phrase in tracing.table.phrases:
        for n in tracing.keyed(phrase):
            link = document.link_of_ours.get(n)
            if not document.line_of(n).exact and not (link and link.how == "same"):
                return False
    return True


def _is_tight(above: Phrase, below: Phrase) -> bool:
    return below.box[1] - above.box[3] < _TIGHT * below.height


def _header_rows(table: Table) -> list[Row]:
    """A heading goes on in the line under it, unless it stands over several columns."""
    rows: list[Row] = [[]]
    for line in reversed(table.rows[: table.body]):
        lifted = []
        for phrase in line:
            under = [
                (row, other)
                for row in rows
                for other in row
                if {*other.columns} & {*phrase.columns}
            ]
            if not under:
                rows[0].insert(0, phrase)
                continue
            row, below = max(under, key=lambda each: (rows.index(each[0]), -each[1].row))
            if below.columns == phrase.columns and not table.rules.under(phrase, below):
                if table.framed or _is_tight(phrase, below):
                    row.insert(0, phrase)
                    continue
            lifted.append((rows.index(row) + 1, phrase))
        for level, phrase in lifted:
            rows += [[]] * (level == len(rows))
            rows[level].insert(0, phrase)
    return rows[::-1]


def _body_rows(table: Table) -> list[Row] | None:
    """The lines of print, gathered into rows."""
    bands: list[list[Row]] = []
    for line in table.rows[table.body :]:
        if not bands or table.is_ruled_above(line[0].row):
            bands.append([])
        elif table.framed and table.rules.under(bands[-1][-1][-1], line[-1]):
            return None  # A rule that stops short passes a cell that spans rows.
        bands[-1].append(line)
    rows: list[Row] = []
    for band in bands:
        valued = sum(bool(table.values_in(line)) for line in band)
        is_one_row = valued == 1 or not table.value_columns
        if is_one_row and len(bands) > 2 and table.framed:
            rows.append([phrase for line in band for phrase in line])
        elif len(band) == 1 or table.value_columns:
            rows += _unruled_rows(band, table)
        else:
            return None
    # Text beside no name and no value may belong to the row above or to the one below.
    return (
        rows
        if all(row[0].columns.start == 0 or table.values_in(row) or len(row) == 1 for row in rows)
        else None
    )


def _unruled_rows(lines: Sequence[Row], table: Table) -> list[Row]:
    rows = [[*lines[0]]]
    for above, line, below in zip(lines, lines[1:], [*lines[2:], None], strict=False):
        name, last = line[0], rows[-1]
        is_named = [row[0].columns.start == 0 for row in (last, line)]
        reads_on = name.text[0].islower() or name.text[0] in "(（"
        overlaps = name.box[1] < above[0].box[3] - name.height / 4
        if len(line) > 1 or name.is_value:
            has_room = not {p.column for p in last} & {p.column for p in line[is_named[1] :]}
            goes_on = has_room and (overlaps or (is_named[0] and is_named[1] and reads_on))
            goes_on |= reads_on and not is_named[1] and not table.values_in(line)
        else:
            starts = [row[0].box[0] for row in (last, below) if row]
            hangs = len(last) > 1 and name.box[0] > max(starts) + name.height / 5
            begins = (
                below
                and not table.values_in(line)
                and below[0].box[1] < name.box[3] - name.height / 4
            )
            goes_on = overlaps or ((reads_on or hangs) and not begins)
        if goes_on and _is_tight(above[0], name):
            last += line
        else:
            rows.append([*line])
    return rows


def _texts(row: Row, tracing: Tracing) -> list[str]:
    ours, cells = tracing.document.ours, [""] * tracing.table.width
    for phrase in sorted(row, key=lambda phrase: (phrase.row, phrase.box[0])):
        text = "".join(map(_spelt, (ours[n] for n in phrase.words))).strip()
        before = cells[phrase.columns.start]
        is_broken = before[-1:] == "-" and before[-2:-1].isalpha()
        space = "" if not before or is_broken or is_unspaced(before[-1] + text[0]) else " "
        cells[phrase.columns.start] = before + space + text
    return cells


def _spelt(word: Word) -> str:
    """A footnote's mark must not become a digit of the value before it."""
    text = word.text.translate(_TO_RAISED) if word.style == "raised" else word.text
    return " " * bool(word.gap) + text


def _replaceable(tracing: Tracing) -> range | None:
    """The output's words for the table, if there is nothing else among them, and none elsewhere."""
    document, table = tracing.document, tracing.table
    theirs = document.theirs
    printed = [document.ours[n] for phrase in table.phrases for n in phrase.words]
    if not tracing.places or any(word.style == "struck" for word in printed):
        return None
    wanted = Counter(filter(None, map(key_of, printed)))
    stretch = _grown(
        range(min(tracing.places.values()), max(tracing.places.values()) + 1), wanted, theirs
    )
    given = Counter(filter(None, (key_of(theirs[n]) for n in stretch)))
    # Words may be spaced otherwise, and a heading may be written out over each of its columns.
    more = [key for key in (given - wanted).elements() if key not in wanted or key[0].isdigit()]
    if Counter("".join(more)) - Counter("".join((wanted - given).elements())):
        return None
    for phrase in table.phrases:
        is_lacking = any(given[key_of(document.ours[n])] == 0 for n in tracing.keyed(phrase))
        if is_lacking and any(n not in stretch for n in tracing.linked(phrase)):
            return None
    return stretch


def _grown(core: range, wanted: Counter[str], theirs: Sequence[Word]) -> range:
    """Out over whole tables, and over loose words, for as long as the page's table has them."""

    def unit(n: int) -> object:
        cell = theirs[n].cell
        return cell.table if cell else None

    lacking = Counter("".join(wanted.elements()))
    lacking.subtract("".join(key_of(theirs[n]) for n in core))
    vocabulary = "".join(wanted)
    ends = []
    for end, step in ((core[0], -1), (core[-1], 1)):
        beyond = range(end + step, -1 if step < 0 else len(theirs), step)
        for table, run in groupby(beyond, key=unit):
            for part in ([n] for n in run) if table is None else [[*run]]:
                keys = [key_of(theirs[n]) for n in part]
                letters = Counter("".join(keys))
                is_ours = (
                    all(k in wanted or k in vocabulary for k in keys) and not letters - lacking
                )
                if not letters and theirs[part[0]].line != theirs[end].line:
                    continue
                if not is_ours and (table is None or table != unit(end)):
                    break
                lacking.subtract(letters)
                end = part[-1]
            else:
                continue
            break
        ends.append(end)
    return range(ends[0], ends[1] + 1)
