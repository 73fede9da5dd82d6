"""The outline that Cloud Vision and Document AI share. Protocol buffers leave out every zero."""

from ocr_omission.formats._json import Model, Number
from ocr_omission.formats.page_output import Size
from ocr_omission.model.page import Point


class Vertex(Model):
    x: Number = 0
    y: Number = 0


class Outline(Model):
    vertices: list[Vertex] = []
    normalized_vertices: list[Vertex] = []

    def points(self, size: Size | None) -> list[Point]:
        """In the units of the page's size, or in fractions where that is unknown."""
        if self.normalized_vertices:
            width, height = size or (1, 1)
            return [(vertex.x * width, vertex.y * height) for vertex in self.normalized_vertices]
        if not self.vertices:
            raise ValueError("a word has no outline")
        return [(vertex.x, vertex.y) for vertex in self.vertices]
