"""Where everything stands in a picture: a panel for each skirmish, and the legend below."""

from bot.battle.render.picture import labels
from bot.battle.render.picture.canvas import FAINT, PANEL, RULE, SIDE_COLOURS, Canvas
from bot.battle.render.picture.lettering import drawable_name
from bot.battle.render.picture.panels import (
    CONDITION_LINE,
    DENSE_LINE,
    GAP,
    NAME_LINE,
    TRACK_LINE,
    WIDTH,
    Panel,
    dense_height,
    line_height,
    piece_height,
    roomy_height,
)
from bot.battle.render.picture.scene import Piece, Skirmish, Threat
from bot.battle.render.picture.track import Ruler, draw_track

_EDGE = 4
_LEFT, _RIGHT = 8, WIDTH - 8
_NAMES = 24
_VERDICTS = 232
_PLATE = 96
_ROOMY = Ruler(zero=23, square=24, radius=8, head=5, digits=10)
_DENSE = Ruler(zero=117, square=16, radius=6.5, head=3.4, digits=9)


def drawn(panel: Panel) -> bytes:
    height, draw, gap = (dense_height, _dense, 2) if panel.dense else (roomy_height, _roomy, GAP)
    panels = sum(map(height, panel.skirmishes))
    canvas = Canvas(WIDTH, panels + labels.legend_height(panel) + 2 * _EDGE)
    top = _EDGE
    for skirmish in panel.skirmishes:
        canvas.box((_EDGE, top), (WIDTH - _EDGE, top + height(skirmish) - gap), PANEL, radius=5)
        draw(canvas, top, skirmish)
        top += height(skirmish)
    labels.legend(canvas, top, panel)
    return canvas.png()


def _roomy(canvas: Canvas, top: float, skirmish: Skirmish) -> None:
    """The lone fighter, and then each track with its opponent under it."""
    lone = skirmish.lone
    top += GAP / 2
    _fighter(canvas, top, lone)
    canvas.text_within(
        _RIGHT - _VERDICTS, (_RIGHT, top + NAME_LINE / 2), skirmish.summary, 11, FAINT, anchor="r"
    )
    top += piece_height(lone)
    for track in skirmish.tracks:
        if len(skirmish.tracks) > 1:
            canvas.line((_LEFT, top), (_RIGHT, top), RULE, 0.7)
        middle = top + TRACK_LINE / 2 + 1.5
        draw_track(canvas, _ROOMY, middle, lone, track)
        _verdict(canvas, middle, lone, track.own)
        top += TRACK_LINE
        _fighter(canvas, top - 1, track.opponent)
        _verdict(canvas, top + NAME_LINE / 2 - 2, track.opponent, track.theirs)
        top += piece_height(track.opponent)


def _fighter(canvas: Canvas, top: float, piece: Piece) -> None:
    middle = top + NAME_LINE / 2
    canvas.token(_LEFT + 7, middle, 4.5, piece.side)
    labels.name_line(canvas, (_NAMES, middle), _VERDICTS - _NAMES - 2, piece)
    labels.conditions(canvas, (_NAMES, top + NAME_LINE + CONDITION_LINE / 2 - 2), _RIGHT - _NAMES, piece)


def _verdict(canvas: Canvas, y: float, piece: Piece, threat: Threat) -> None:
    ink = labels.plate(canvas, _VERDICTS, _RIGHT, y, threat.danger, SIDE_COLOURS[piece.side])
    canvas.token(_VERDICTS + 9, y, 4, piece.side, None if threat.gap else ink)
    room = _RIGHT - _VERDICTS - (26 if threat.danger == "poorer" else 20)
    canvas.text_within(room, (_VERDICTS + 17, y), threat.label, 12, ink, bold=threat.danger == "optimal")


def _dense(canvas: Canvas, top: float, skirmish: Skirmish) -> None:
    """A line for each pair, where the names themselves show who can hit."""
    for track in skirmish.tracks:
        middle, below = top + DENSE_LINE / 2, top + DENSE_LINE + CONDITION_LINE / 2 - 1
        _name_plate(canvas, _LEFT - 1, middle, skirmish.lone, track.own)
        draw_track(canvas, _DENSE, middle, skirmish.lone, track)
        _name_plate(canvas, _RIGHT + 1 - _PLATE, middle, track.opponent, track.theirs)
        room: float = _RIGHT - _LEFT
        if track is skirmish.tracks[0]:
            share = room / 2 if track.opponent.conditions else room
            room -= labels.conditions(canvas, (_LEFT + 2, below), share, skirmish.lone) + 12
        labels.conditions(canvas, (_RIGHT - 2, below), room, track.opponent, anchor="r")
        top += line_height(skirmish, track)


def _name_plate(canvas: Canvas, left: float, y: float, piece: Piece, threat: Threat) -> None:
    right = left + _PLATE - labels.DROP * piece.wounds
    ink = labels.plate(canvas, left, right, y, threat.danger, SIDE_COLOURS[piece.side])
    labels.wounds(canvas, (right + 1, y), piece)
    room = right - left - (13 if threat.danger == "poorer" else 6)
    canvas.text_within(room, (left + 3, y), drawable_name(piece.name, piece.number), 11, ink)
