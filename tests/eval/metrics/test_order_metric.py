from eval.corpora.dpbench import Element
from eval.metrics.order import arrangements
from ocr_omission.model.boxes import Box


def test_every_arrangement_has_all_the_words_and_each_fault_another_order():
    def element(category, name, left):
        rows = (" ".join(f"{name}{row}{n}" for n in range(4)) for row in range(3))
        return Element(category, "\n".join(rows), Box(left, 0.1, left + 0.2, 0.3))

    categories = ["Paragraph"] * 3 + ["List"] * 3 + ["Caption"]
    elements = [element(each, "abcdefg"[n], n / 4) for n, each in enumerate(categories)]
    words = {name: text.split() for name, text in arrangements(elements, "seed")}
    right = words.pop("labelled")
    assert len(words) == 6
    assert all(each != right and sorted(each) == sorted(right) for each in words.values())
    assert [word for word in words["asides_moved"] if word[0] != "g"] == right[:-12]
