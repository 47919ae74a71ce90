"""Usage: pip install -r tools/font/requirements.txt && python3 tools/font/build.py

Expands the pen strokes in glyphs.toml and text.toml into the two fonts in crates/web/page/font.
The fonts are committed, so run this (Python 3.11 or later) only after changing a glyph.
"""

import tomllib
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from string import ascii_uppercase, digits
from typing import Any

import pathops
from fontTools.agl import UV2AGL
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

HERE = Path(__file__).resolve().parent
OUTPUT = HERE.parents[1] / "crates/web/page/font"
# Seconds from 1904 to 1970: a fixed date, so that the same source gives the same file.
TIMESTAMP = 2_082_844_800


@dataclass
class Drawing:
    """One entry of the glyphs table."""

    pen: float
    path: str = ""
    dots: list[tuple[float, float, float]] = field(default_factory=list)
    sides: tuple[float, float] | None = None
    # Factors across and down for the centre line. The pen stays round.
    stretch: tuple[float, float] = (1, 1)


@dataclass
class Face:
    """All that makes one font. Lengths are hundredths of an em."""

    family: str
    # Font units in one length. A coarse grid compresses well.
    scale: int
    # How far a round end may stray from a circle, in font units.
    tolerance: float
    height: float
    pen: float
    x_height: float
    # Equal room above and below the capitals centres them in any line box.
    line_margin: float
    space: float
    digit_width: float
    drawings: dict[str, Drawing]
    kerning: dict[tuple[str, str], float]

    def units(self, length: float) -> int:
        return round(length * self.scale)


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((HERE / name).read_text(encoding="utf-8"))


def drawings_of(source: dict[str, Any]) -> dict[str, Drawing]:
    return {key: Drawing(**{"pen": source["pen"], **entry}) for key, entry in source["glyphs"].items()}


def measures_of(source: dict[str, Any]) -> dict[str, float]:
    return {key: source[key] for key in ("height", "pen", "space", "digit_width")}


def display_face() -> Face:
    """Heavy capitals, on a grid that is a fifth of a pixel at 100 px."""
    source = read("glyphs.toml")
    return Face(
        family="Wingbeat",
        scale=5,
        tolerance=0.5,
        x_height=source["height"] + source["pen"],
        line_margin=20,
        drawings=drawings_of(source),
        kerning={(first, second): shift for (first, second), shift in source["kerning"].items()},
        **measures_of(source),
    )


def text_face(display: Face) -> Face:
    """Both cases for running text, on a grid that is an eighth of a pixel at 24 px."""
    source = read("text.toml")
    factors = source["borrowed"]
    drawings = drawings_of(source)
    for characters, across in ((ascii_uppercase, factors["capitals"]), (digits, factors["digits"])):
        for character in characters:
            model = display.drawings[character]
            sides = model.sides and tuple(side * factors["sides"] for side in model.sides)
            stretch = (across, source["height"] / display.height)
            drawings.setdefault(character, Drawing(source["pen"], model.path, sides=sides, stretch=stretch))
    return Face(
        family="Wingbeat Text",
        scale=2,
        tolerance=1,
        x_height=source["x_height"],
        line_margin=25,
        # Glyphs in the order of their characters make the smallest character map.
        drawings=dict(sorted(drawings.items())),
        kerning={pair: shift for groups, shift in source["kerning"].items() for pair in product(*groups.split())},
        **measures_of(source),
    )


def glyph_name(character: str) -> str:
    return str(UV2AGL[ord(character)])


def outline(drawing: Drawing, face: Face) -> pathops.Path:
    """All of a drawing's ink as one outline, in font units with y pointing up."""
    across, down = (factor * face.scale for factor in drawing.stretch)
    baseline = (face.height + face.pen / 2) * face.scale
    strokes = [(drawing.path, drawing.pen)]
    strokes += [(f"M{x} {y} h0", diameter) for x, y, diameter in drawing.dots]
    ink = pathops.Path()
    for data, width in strokes:
        line = pathops.Path()
        parse_path(data, TransformPen(line.getPen(), (across, 0, 0, -down, 0, baseline)))
        line.stroke(width * face.scale, pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN, 1)
        line.convertConicsToQuads(face.tolerance)
        ink.addPath(line)
    ink.simplify(clockwise=True)
    return ink


def write(face: Face, file_name: str) -> None:
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", "space")}
    metrics = {name: (face.units(face.space), 0) for name in glyphs}
    characters = {ord(" "): "space"}
    for character, drawing in face.drawings.items():
        ink = outline(drawing, face)
        start, _, end, _ = ink.bounds
        if drawing.sides:
            left, right = (side * face.scale for side in drawing.sides)
        else:
            left = right = (face.units(face.digit_width) - (end - start)) / 2
        pen = TTGlyphPen(None)
        ink.draw(TransformPen(pen, (1, 0, 0, 1, round(left - start), 0)))
        name = glyph_name(character)
        glyphs[name] = pen.glyph(dropImpliedOnCurves=True)
        glyphs[name].recalcBounds(None)
        metrics[name] = (round(left + end - start + right), glyphs[name].xMin)
        characters[ord(character)] = name
        # A capital stands in for a small letter that the face lacks.
        characters.setdefault(ord(character.lower()), name)

    cap_height, descent = face.units(face.height + face.pen), face.units(face.line_margin)
    ascent = cap_height + descent
    builder = FontBuilder(face.units(100))
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(characters)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": face.family, "styleName": "Regular"}, mac=False)
    builder.setupOS2(
        sTypoAscender=ascent,
        sTypoDescender=-descent,
        usWinAscent=ascent,
        usWinDescent=descent,
        sCapHeight=cap_height,
        sxHeight=face.units(face.x_height),
        fsType=0,
    )
    builder.setupPost(keepGlyphNames=False)
    pairs = "".join(
        f"pos {glyph_name(first)} {glyph_name(second)} {face.units(shift)};"
        for (first, second), shift in face.kerning.items()
    )
    builder.addOpenTypeFeatures(f"feature kern {{ {pairs} }} kern;")
    builder.font.flavor = "woff2"
    path = OUTPUT / file_name
    builder.save(path)
    print(f"Wrote {path} ({path.stat().st_size} bytes)")


def main() -> None:
    display = display_face()
    write(display, "wingbeat.woff2")
    write(text_face(display), "wingbeat-text.woff2")


if __name__ == "__main__":
    main()
