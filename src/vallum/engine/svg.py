"""Just enough to write an SVG."""

from xml.etree.ElementTree import Element, SubElement, tostring

from vallum.i18n.quoting import printable


class Picture:
    def __init__(self, width: int, height: int, paper: str, ink: str) -> None:
        about = {"viewBox": f"0 0 {width} {height}", "width": str(width), "style": "max-width:100%;height:auto"}
        self._root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif", **about})
        self.ink = ink
        self.add("rect", width=width, height=height, rx=10, fill=paper)

    def add(self, tag: str, **attributes: object) -> Element:
        return SubElement(self._root, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})

    def write(self, x: float, y: float, text: object, size: int = 12, anchor: str = "middle", **more: object) -> None:
        attributes = {"fill": self.ink, "font_size": size, "text_anchor": anchor} | more
        self.add("text", x=x, y=y, **attributes).text = printable(str(text))

    def __str__(self) -> str:
        return tostring(self._root, "unicode")


def draw_lines(lines: list[str]) -> str:
    picture = Picture(480, 20 * len(lines) + 20, "white", "black")
    for number, line in enumerate(lines):
        picture.write(12, 25 + 20 * number, line, 14, "start")
    return str(picture)
