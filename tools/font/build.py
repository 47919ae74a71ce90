"""Usage: pip install -r tools/font/requirements.txt && python3 tools/font/build.py

Expands the pen strokes in glyphs.toml into crates/web/page/font/wingbeat.woff2.
The font is committed, so run this (Python 3.11 or later) only after changing a glyph.
"""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import pathops
from fontTools.agl import UV2AGL
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

HERE = Path(__file__).resolve().parent
OUTPUT = HERE.parents[1] / "crates/web/page/font/wingbeat.woff2"
# A coarse grid compresses well, and is still a fifth of a pixel at 100 px.
UNITS_PER_EM = 500
SCALE = UNITS_PER_EM // 100
# Equal room above and below the capitals centres them in any line box.
LINE_MARGIN = 20 * SCALE
# Seconds from 1904 to 1970: a fixed date, so that the same source gives the same file.
TIMESTAMP = 2_082_844_800


@dataclass
class Drawing:
    """One entry of the glyphs table."""

    pen: float
    path: str = ""
    dots: list[tuple[float, float, float]] = field(default_factory=list)
    sides: tuple[int, int] | None = None


def glyph_name(character: str) -> str:
    return UV2AGL[ord(character)]


def outline(drawing: Drawing, baseline: float) -> pathops.Path:
    """All of a drawing's ink as one outline, in font units with y pointing up."""
    strokes = [(drawing.path, drawing.pen)]
    strokes += [(f"M{x} {y} h0", diameter) for x, y, diameter in drawing.dots]
    ink = pathops.Path()
    for data, width in strokes:
        line = pathops.Path()
        parse_path(data, TransformPen(line.getPen(), (SCALE, 0, 0, -SCALE, 0, baseline * SCALE)))
        line.stroke(width * SCALE, pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN, 1)
        line.convertConicsToQuads(0.5)
        ink.addPath(line)
    ink.simplify(clockwise=True)
    return ink


def main() -> None:
    source = tomllib.loads((HERE / "glyphs.toml").read_text(encoding="utf-8"))
    baseline = source["height"] + source["pen"] / 2
    cap_height = (source["height"] + source["pen"]) * SCALE

    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", "space")}
    metrics = {name: (source["space"] * SCALE, 0) for name in glyphs}
    characters = {ord(" "): "space"}
    for character, entry in source["glyphs"].items():
        drawing = Drawing(**{"pen": source["pen"], **entry})
        ink = outline(drawing, baseline)
        start, _, end, _ = ink.bounds
        if drawing.sides:
            left, right = (side * SCALE for side in drawing.sides)
        else:
            left = right = (source["digit_width"] * SCALE - (end - start)) / 2
        pen = TTGlyphPen(None)
        ink.draw(TransformPen(pen, (1, 0, 0, 1, round(left - start), 0)))
        name = glyph_name(character)
        glyphs[name] = pen.glyph(dropImpliedOnCurves=True)
        glyphs[name].recalcBounds(None)
        metrics[name] = (round(left + end - start + right), glyphs[name].xMin)
        characters[ord(character)] = characters[ord(character.lower())] = name

    ascent, descent = cap_height + LINE_MARGIN, LINE_MARGIN
    builder = FontBuilder(UNITS_PER_EM)
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(characters)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": "Wingbeat", "styleName": "Regular"}, mac=False)
    builder.setupOS2(
        sTypoAscender=ascent,
        sTypoDescender=-descent,
        usWinAscent=ascent,
        usWinDescent=descent,
        sCapHeight=cap_height,
        sxHeight=cap_height,
        fsType=0,
    )
    builder.setupPost(keepGlyphNames=False)
    pairs = "".join(
        f"pos {glyph_name(first)} {glyph_name(second)} {shift * SCALE};"
        for (first, second), shift in source["kerning"].items()
    )
    builder.addOpenTypeFeatures(f"feature kern {{ {pairs} }} kern;")
    builder.font.flavor = "woff2"
    builder.save(OUTPUT)
    print(f"Wrote {OUTPUT} ({OUTPUT.stat().st_size} bytes)")


if __name__ == "__main__":
    main()
