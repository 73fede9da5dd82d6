"""granite-docling, a vision-language model that writes a page out as DocTags, token by token."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any, ClassVar, NamedTuple

from ocr_omission.engines.base import Engine, Identity, Settings
from ocr_omission.errors import UnavailableError, UnreadablePageError, missing_extra
from ocr_omission.formats import docling
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock, Page

_MODEL = "ibm-granite/granite-docling-258M"
_PROMPT = "Convert this page to docling."
# A reply loops when this many tokens at its end are one stretch, four or more times over.
_LOOP_TOKENS = 512
_PLACE = re.compile(r"<loc_\d+>")
_EMPTY_GRID = re.compile(r"(?:<[elux]cel>|<nl>)+")
_END = "<|end_of_text|>"


class Token(NamedTuple):
    text: str
    probability: float


class GraniteEngine(Engine):
    """Its blocks are words, each with the box of its whole paragraph or table."""

    name = "granite-docling"
    defaults: ClassVar[Settings] = {"max_tokens": 8192}  # as Docling allows

    def identity(self) -> Identity:
        try:
            versions = {package: version(package) for package in ("torch", "transformers")}
        except PackageNotFoundError as error:
            raise missing_extra("The granite-docling engine", "granite-docling") from error
        return Identity(self.name, _MODEL, versions, self.settings)

    def needs_download(self) -> bool:
        from huggingface_hub import try_to_load_from_cache

        return not isinstance(try_to_load_from_cache(_MODEL, "model.safetensors"), str)

    def read(self, page: Page) -> list[OutputBlock]:
        return blocks_of(_reply(page, int(self.settings["max_tokens"])), page.width, page.height)


def blocks_of(reply: Sequence[Token], width: int, height: int) -> list[OutputBlock]:
    """A word's confidence is that of the least likely token since the word before it.

    That takes in the tags between them, where the model decides to end a row or skip a cell.
    Tokens that give a place are left out: they are unsure by a pixel, not about the text.
    """
    text = "".join(token.text for token in reply)
    if not text.endswith(_END):
        raise UnreadablePageError(
            f"granite-docling's reply was cut after {len(reply):,} tokens, as it looped or reached "
            "max_tokens, so what it lacks cannot be called an omission"
        )
    owners = [index for index, token in enumerate(reply) for _ in token.text]
    places = {owners[at] for tag in _PLACE.finditer(text) for at in range(*tag.span())}
    blocks, first = [], 0
    for piece in docling.pieces(text):
        x0, y0, x1, y1 = (edge / docling.GRID for edge in piece.box or (0, 0, 0, 0))
        box = Box(x0 * width, y0 * height, x1 * width, y1 * height)
        for word in re.compile(r"\S+").finditer(text, *piece.span):
            last = owners[word.end() - 1]
            since = range(min(first, last), last + 1)
            scores = [reply[index].probability for index in since if index not in places]
            blocks.append(OutputBlock(word[0], box, min(scores, default=None)))
            first = last + 1
    return blocks


def is_looping(tokens: Sequence[str]) -> bool:
    """An empty grid repeats itself on the page too."""
    tail = tokens[-_LOOP_TOKENS:]
    if len(tail) < _LOOP_TOKENS or _EMPTY_GRID.fullmatch("".join(tail)):
        return False
    return any(tail[period:] == tail[:-period] for period in range(1, _LOOP_TOKENS // 4 + 1))


def _reply(page: Page, max_tokens: int) -> list[Token]:
    """Greedy, so a page always gets the same reply."""
    import torch

    processor, model = _loaded()
    probabilities: list[float] = []

    def note_probability(_: Any, scores: Any) -> Any:
        probabilities.append(float(scores.softmax(-1).max()))
        return scores

    def has_looped(ids: Any, *_: Any, **__: Any) -> Any:
        tail = processor.tokenizer.convert_ids_to_tokens(ids[0, -_LOOP_TOKENS:].tolist())
        return torch.tensor([is_looping(tail)])

    with torch.inference_mode():
        [ids] = model.generate(
            inputs_embeds=_question(page),
            max_new_tokens=max_tokens,
            do_sample=False,
            use_cache=True,
            logits_processor=[note_probability],
            stopping_criteria=[has_looped],
        )
    return _spelled(ids.tolist(), probabilities, processor.tokenizer)


def _question(page: Page) -> Any:
    """The prompt's embeddings, with the page's in place of its image tokens."""
    import torch
    from PIL import Image

    processor, model = _loaded()
    content = [{"type": "image"}, {"type": "text", "text": _PROMPT}]
    prompt = processor.apply_chat_template(
        [{"role": "user", "content": content}], add_generation_prompt=True
    )
    image = Image.fromarray(page.pixels).convert("RGB")
    inputs = processor(text=prompt, images=[image], return_tensors="pt")
    # One tile at a time, which keeps memory low and stays within the processor's caches.
    tiles = [
        model.model.connector(model.model.vision_model(tile[None]).last_hidden_state)
        for tile in inputs["pixel_values"][0]
    ]
    embeddings = model.get_input_embeddings()(inputs["input_ids"])
    embeddings[inputs["input_ids"] == model.config.image_token_id] = torch.cat(tiles).flatten(0, 1)
    return embeddings


def _spelled(ids: Sequence[int], probabilities: Sequence[float], tokenizer: Any) -> list[Token]:
    """A character that spans several tokens goes to the last of them."""
    from tokenizers.decoders import DecodeStream

    stream = DecodeStream(skip_special_tokens=False)
    texts = [stream.step(tokenizer.backend_tokenizer, token) or "" for token in ids]
    return [Token(*pair) for pair in zip(texts, probabilities, strict=True)]


@cache
def _loaded() -> tuple[Any, Any]:
    import torch
    from transformers import AutoModelForImageTextToText, AutoProcessor, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.set_num_threads(1)
    try:
        # Most processors have no 16-bit arithmetic, and are slower with it.
        model = AutoModelForImageTextToText.from_pretrained(_MODEL, dtype=torch.float32)
        return AutoProcessor.from_pretrained(_MODEL), model
    except OSError as error:
        raise UnavailableError(
            f"{_MODEL} could not be loaded ({error}). Check the connection to Hugging Face."
        ) from error
