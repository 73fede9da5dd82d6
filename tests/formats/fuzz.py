"""Damage every format at random. For a long run: python -m tests.formats.fuzz ROUNDS SEED"""

import json
import random
import re
import resource
import sys
from contextlib import suppress
from math import isfinite

from ocr_omission.errors import OcrOmissionError
from ocr_omission.formats.registry import read_data
from ocr_omission.formats.words import words_of
from tests.formats.drawn import draw
from tests.formats.test_parsers import OUTPUTS
from tests.formats.test_structure import TABLES
from tests.formats.test_words import CELLS, STYLED
from tests.formats.writers import WRITERS, text_of

VALUES = [
    None,
    True,
    0,
    -1,
    1e9,
    10**400,
    float("nan"),
    "",
    "x",
    "\ud800",
    [],
    [[]],
    [0],
    {},
    {"x": 1},
]
FRAGMENTS = ["", "nan", "-1", "0", "1e99", "9" * 5000, *'<>"\t\0\f\r\n|$\\{}&*~`[', "1 2", "²"]


def samples():
    words = draw()[1][:2]
    outputs = [*(write(words) for write in WRITERS), *OUTPUTS.values(), *TABLES.values()]
    markup = [text for text, _ in (*CELLS, *STYLED)]
    return [*map(text_of, outputs), *markup, "\n".join(markup), "%PDF-1.7\n"]


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def damaged(texts, dice):
    text = dice.choice(texts)
    with suppress(ValueError):
        if dice.random() < 0.8 and (places := list(slots(parsed := json.loads(text)))):
            holder, key = dice.choice(places)
            holder[key] = dice.choice(VALUES)
            return json.dumps(parsed).encode()
    pieces, others = (re.findall(r"<[^<>]{1,12}>|\w+|\W", t) for t in (text, dice.choice(texts)))
    for _ in range(dice.randint(1, 4)):
        pieces[dice.randrange(len(pieces))] = dice.choice(dice.choice([FRAGMENTS, pieces, others]))
    data = "".join(pieces).encode()
    return data[: dice.randint(0, len(data))] + dice.randbytes(9) if dice.random() < 0.1 else data


def run(rounds, seed):
    texts, dice, read = samples(), random.Random(seed), 0
    for _ in range(rounds):
        data = damaged(texts, dice)
        try:
            outputs = read_data(data, dice.choice(["a.md", "a.md", "a.html", "a.txt"]), "utf-8")
            words_of(outputs)
            for output in outputs:
                assert output.has_boxes == (output.text is None)
                assert all(isfinite(edge) for block in output.blocks for edge in block.box)
                assert output.size is None or min(output.size) > 0
            read += 1
        except OcrOmissionError:
            continue
        except Exception as error:
            error.add_note(repr(data))
            raise
    return read


if __name__ == "__main__":
    rounds, seed = map(int, sys.argv[1:])
    resource.setrlimit(resource.RLIMIT_CPU, (30 + rounds // 100,) * 2)
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30,) * 2)
    sys.stdout.write(str(run(rounds, seed)))
