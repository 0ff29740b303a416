"""A battle told as a story, from the engine's data. It claims nothing that the dice did not give."""

from bot.battle.render.report.story.beginning import opening, seal_line
from bot.battle.render.report.story.report import report_post, rest_post, story

__all__ = ["opening", "report_post", "rest_post", "seal_line", "story"]
