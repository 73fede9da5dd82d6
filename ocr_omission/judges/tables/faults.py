"""Cells that the output puts in another row or column than the page does, or in no table."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from ocr_omission.judges.tables.remarks import Fault, between
from ocr_omission.judges.tables.tracing import Tracing, key_of
from ocr_omission.layout.cues import MONOSPACED
from ocr_omission.layout.tables.grid import Table
from ocr_omission.layout.tables.phrases import TICKS, Phrase, Row


def misplacements(tracing: Tracing) -> list[Fault]:
    if _is_turned(tracing):
        return []
    return [*_wrong_columns(tracing), *_wrong_rows(tracing), *_reordered(tracing), *_cuts(tracing)]


def _is_turned(tracing: Tracing) -> bool:
    """Say whether a column of labels has become a header, with each value under its own."""
    pairs = ([tracing.cells.get(phrase) for phrase in row] for row in tracing.table.rows)
    return all(
        len(pair) == 2 and pair[0] and pair[1] == pair[0]._replace(row=pair[0].row + 1)
        for pair in pairs
    )


def _wrong_columns(tracing: Tracing) -> Iterator[Fault]:
    """In each of the output's tables, a column of the page is at home where most of it went."""
    table = tracing.table
    parts: dict[int, dict[int, Row]] = defaultdict(lambda: defaultdict(list))
    # Two phrases side by side in one column show that we have missed a gutter.
    pairs = (pair for row in table.records for pair in pairwise(row))
    doubtful = {None, *(left.column for left, right in pairs if left.column == right.column)}
    for phrase, cell in tracing.cells.items():
        in_body = phrase.row >= table.body and (len(table.rows[phrase.row]) > 1 or phrase.is_value)
        if in_body and phrase.column not in doubtful:
            parts[cell.table][phrase.columns.start].append(phrase)
    for number, columns in parts.items():
        headings = {
            n: heading
            for n, heading in table.headings.items()
            if heading in tracing.cells and tracing.cells[heading].table == number
        }
        placed = _Columns(tracing, columns, headings)
        yield from placed.faults()
        for n in table.value_columns:
            if home := placed.homes.get(n) or headings.get(n):
                yield from _moved_repeats(tracing, n, number, placed.went[home])


def _moved_repeats(tracing: Tracing, column: int, table: int, home: int) -> Iterator[Fault]:
    """A value that cannot be traced has still moved, if its row lacks it and another has it."""
    cells, texts = tracing.cells, tracing.texts(table)
    lacking, surplus = [], {}
    for row in tracing.table.records:
        known = {cells[phrase][:2] for phrase in row if phrase in cells}
        if row[0] in cells and known == {(table, cells[row[0]].row)}:
            value = next((phrase for phrase in row if column in phrase.columns), None)
            given = _figures(texts.get((cells[row[0]].row, home), ""))
            printed = _figures(value.text if value else "")
            if given != printed:
                surplus[given] = row[0]
                lacking += [value] if value and value.is_value and value not in cells else []
    for value in lacking:
        if (figures := _figures(value.text)) and (other := surplus.get(figures)):
            name = tracing.table.rows[value.row][0]
            yield Fault(other, "beside", (value.text, name.text, other.text))


def _figures(text: str) -> str:
    return "".join(each for each in text if each.isalnum() or each in TICKS or each in ".,")


class _Columns:
    """Of the page, as far as they went into one table of the output."""

    def __init__(self, tracing: Tracing, body: dict[int, Row], headings: dict[int, Phrase]) -> None:
        self.tracing, self.body, self.headings = tracing, body, headings
        self.went: dict[Phrase, int] = {}
        """The output's column. Of several that a cell spans, the one that suits best."""
        self.homes: dict[int, Phrase] = {}
        """For each column, a phrase that went where most of it did."""
        for n in body.keys() | headings.keys():
            phrases = [*body.get(n, ()), *([headings[n]] if n in headings else ())]
            spans = {phrase: tracing.columns_of(phrase) for phrase in phrases}
            votes = Counter(chain(*spans.values()))
            self.went |= {p: max(span, key=votes.__getitem__) for p, span in spans.items()}
            if n in body:
                self.homes[n] = max(body[n], key=lambda p: (votes[self.went[p]], p.is_value))
        self.titles = {self.went[heading]: n for n, heading in headings.items()}

    def faults(self) -> Iterator[Fault]:
        table, went, homes = self.tracing.table, self.went, self.homes
        owners = {went[home]: n for n, home in homes.items()}
        for left, right in pairwise(self.headings[n] for n in sorted(homes.keys() & self.headings)):
            if self.tracing.cells[left] == self.tracing.cells[right]:
                yield between("columns merged", left, right)
        for n, home in homes.items():
            for phrase in self.body[n]:
                owner = owners.get(went[phrase], n)
                if went[phrase] != went[home] and phrase.is_value and home.is_value:
                    yield self._fault("column parted", home, phrase)
                elif owner != n and _are_apart(table, n, owner):
                    pair = _together(homes[owner], phrase, self.tracing)
                    yield self._fault("columns merged", *pair)
            # Under the heading of another column, whose own cells are elsewhere.
            title = self.titles.get(went[home], n)
            if n in table.headings and went[homes.get(title, home)] != went[home]:
                yield self._fault("columns merged", self.headings[title], home)

    def _fault(self, otherwise: str, one: Phrase, other: Phrase) -> Fault:
        """By the headings, where they tell."""
        table = self.tracing.table
        for phrase in (other, one):
            here, there = phrase.column, self.titles.get(self.went[phrase])
            if phrase.row >= table.body and here in table.headings and there not in (here, None):
                titles = _title(table, here), _title(table, there)
                return Fault(phrase, "under", (phrase.text, *titles))
        return between(otherwise, one, other)


def _together(home: Phrase, phrase: Phrase, tracing: Tracing) -> tuple[Phrase, Phrase]:
    """A pair to quote: from one cell, if it may be, and from left to right."""
    row, cells = tracing.table.rows[phrase.row], tracing.cells
    mates = (p for p in row if p.column == home.column and cells.get(p) == cells[phrase])
    mate = next(mates, home)
    return (mate, phrase) if mate.box.left < phrase.box.left else (phrase, mate)


def _are_apart(table: Table, one: int, other: int) -> bool:
    """Text may be set in several parts within one column, as a code and its name are."""
    headed = one in table.headings and other in table.headings
    # An estimate's error is set in brackets beside it, under the same heading.
    after = [p.text for row in table.records for p in row if p.column == max(one, other)]
    if not headed and all(text[0] in "([（±" for text in after):
        return False
    return headed or max(one, other) in table.value_columns


def _title(table: Table, column: int | None) -> str:
    above = (phrase for row in table.rows[: table.body] for phrase in row)
    return " ".join(phrase.text for phrase in above if phrase.column == column)


def _wrong_rows(tracing: Tracing) -> Iterator[Fault]:
    table, cells = tracing.table, tracing.cells
    rows: dict[tuple[int, int], list[Phrase]] = defaultdict(list)
    for phrase, cell in cells.items():
        if cell.rows == 1:
            rows[cell.table, cell.row].append(phrase)
    for phrases in rows.values():
        lines = [[*line] for _, line in groupby(phrases, key=lambda phrase: phrase.row)]
        filled = [line for line in lines if len(table.rows[line[0].row]) > 1]
        for upper, lower in pairwise(filled):
            if _are_two_rows(table, upper, lower):
                moved = _moved(lower[-1], tracing) or _moved(upper[-1], tracing)
                yield moved or between("rows merged", upper[0], lower[0])
    for row in table.rows:
        values = [p for p in table.values_in(row) if p in cells and cells[p].rows == 1]
        for left, right in pairwise(values):
            if cells[left].table == cells[right].table and cells[left].row != cells[right].row:
                yield between("row parted", left, right)


def _reordered(tracing: Tracing) -> Iterator[Fault]:
    """Cells of one column, whether of text or of values, that have changed places."""
    table, cells = tracing.table, tracing.cells
    in_order = sorted((p for p in cells if p.row >= table.body), key=lambda p: p.columns.start)
    for upper, lower in pairwise(in_order):
        a, b = cells[upper], cells[lower]
        is_one_column = (a.table, a.column, upper.columns) == (b.table, b.column, lower.columns)
        if is_one_column and b.row + b.rows <= a.row and _others_keep_order(upper, lower, tracing):
            row = table.rows[lower.row]
            yield (
                _moved(lower, tracing)
                or _moved(upper, tracing)
                or between("row parted", row[0], row[-1])
            )


def _cuts(tracing: Tracing) -> list[Fault]:
    """Rows that end in another table than they begin in, or in none."""
    table, theirs, cuts = tracing.table, tracing.alignment.theirs, []
    for row in table.full_rows:
        for left, right in pairwise(phrase for phrase in row if phrase in tracing.places):
            cells = (theirs[tracing.places[phrase]].cell for phrase in (left, right))
            here, there = (cell and cell.table for cell in cells)
            # What has names for its own rows is another table, set beside the first.
            rest = row[row.index(right) :]
            are_values = all(phrase.column in table.value_columns for phrase in rest)
            if here != there and are_values and table.values_in(rest):
                cuts.append(between("cut", left, right))
                break
    return cuts if len(cuts) >= max(2, len(table.records) / 3) else []


def _others_keep_order(upper: Phrase, lower: Phrase, tracing: Tracing) -> bool:
    """Whole rows that change places lose nothing."""
    cells = tracing.cells
    above, below = (
        [cells[p].row for p in tracing.table.rows[q.row] if p in cells] for q in (upper, lower)
    )
    return min(above) < max(below)


def _are_two_rows(table: Table, upper: Row, lower: Row) -> bool:
    """Or else one row, with a wrapped cell or a figure in brackets under another."""
    step = min(phrase.middle for phrase in lower) - max(phrase.middle for phrase in upper)
    if lower[0].row < table.body or step < lower[0].height / 2:
        return False
    if table.rules.under(upper[-1], lower[-1]) or table.rules.under(upper[0], lower[0]):
        return True
    one, other = (table.values_in(line) for line in (upper, lower))
    if upper[0].row < table.body:
        is_over = not {p.column for p in other}.isdisjoint(p.column for p in upper)
        return is_over and len(upper) > 1 and not table.framed
    if not (one and other):
        return _is_named_figure(upper) and _is_named_figure(lower) and not table.framed
    named = [
        table.rows[line[0].row][0].column not in table.value_columns for line in (upper, lower)
    ]
    stacked = {p.column for p in one} & {p.column for p in other if p.text[0] not in "([（"}
    has_own_values = all(named) and any(p.text[0] not in "([（" for p in other)
    return bool(stacked) or (has_own_values and not table.has_ruled_rows)


def _is_named_figure(line: Row) -> bool:
    """Say whether it reads as a whole row, such as "Passband | 390-930 nm"."""
    name, last = line[0], line[-1]
    is_name = name.column == 0 and name.text[0].isupper()
    return is_name and len(line) > 1 and any(map(str.isdigit, last.text[:3]))


def _moved(phrase: Phrase, tracing: Tracing) -> Fault | None:
    """If it has left the name of its row behind, and stands beside another."""
    cells, name = tracing.cells, tracing.table.rows[phrase.row][0]
    if name not in cells or cells[name].row == cells[phrase].row:
        return None
    other = tracing.texts(cells[phrase].table).get((cells[phrase].row, cells[name].column))
    return Fault(phrase, "beside", (phrase.text, name.text, other)) if other else None


def loose_rows(tracing: Tracing) -> Iterator[Fault]:
    table, theirs = tracing.table, tracing.alignment.theirs
    if not (table.is_evident and tracing.is_legible):
        return
    records, loose = table.records, []
    # A listing that is typed in columns keeps them in a block of code.
    font = tracing.alignment.line_of(tracing.words(table.phrases[-1])[0]).setting.font
    is_typed = bool(MONOSPACED.search(font))
    for row in records:
        places = [n for phrase in row for n in tracing.linked(phrase) if n in tracing.stretch]
        outside = sum(
            not (theirs[n].cell or (is_typed and theirs[n].style == "code")) for n in places
        )
        if outside > sum(len(tracing.keyed(phrase)) for phrase in row) / 2:
            loose.append(row)
    if table.width == 2 and all(_is_field(tracing, row) for row in loose):
        return
    if len(loose) > 0.8 * len(records) or (len(loose) > len(records) / 2 and not tracing.cells):
        titles = " ".join(filter(None, (_title(table, n) for n in range(table.width))))
        yield from (Fault(row[0], "running text", [titles or row[0].text]) for row in loose)
        return
    for row in loose:
        sure = [
            phrase for phrase in row if phrase in tracing.places and phrase not in tracing.cells
        ]
        if len(sure) > 1 and table.values_in(sure):
            yield Fault(row[0], "rows loose", [row[0].text])


def _is_field(tracing: Tracing, row: Row) -> bool:
    """Say whether a row is given as "label: value", which loses nothing."""
    places = [tracing.linked(phrase) for phrase in row]
    if len(places) != 2 or not all(places):
        return False
    gap = tracing.alignment.theirs[max(places[0]) + 1 : min(places[1])]
    return any(word.text in ":：" for word in gap) and not any(map(key_of, gap))


def broken_rows(tracing: Tracing) -> Iterator[Fault]:
    """Plain text has no cells, so only a row must stay together."""
    table, places = tracing.table, tracing.places
    if not table.is_evident:
        return
    records = [[p for p in row if p in places] for row in table.records if table.values_in(row)]
    records = [row for row in records if len(row) > 1]
    order = {phrase: n for n, phrase in enumerate(sorted(chain(*records), key=places.__getitem__))}
    ranks = ([order[phrase] for phrase in row] for row in records)
    broken = [row for row, at in zip(records, ranks, strict=True) if max(at) - min(at) > len(at)]
    if len(broken) > max(1, len(records) / 3):
        yield from (Fault(row[0], "row broken", (row[0].text, row[-1].text)) for row in broken)
