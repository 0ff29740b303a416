"""How long a six-fighter round's story is. The method is in docs/performance.md."""

import sys
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from bot.battle.render.report.round import round_heading
from bot.battle.render.report.story import story
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.words import words
from engine.rules import STYLES
from tests.story.fights import forum, rounds

FIGHTS = 20


def main():
    print("| Style | Language | Lines | Characters |\n| --- | --- | --- | --- |")
    for style, rules in STYLES.items():
        played = [one for seed in range(FIGHTS) for one in rounds(forum(), rules, seed)]
        full = [(before, step) for before, step in played if len(step.report.orders) == len(forum())]
        for language, name in LANGUAGES.items():
            t = words(language)
            told = [[round_heading(t, "The ford", before), *story(t, before, step)] for before, step in full]
            lines, characters = median(map(len, told)), median(len("\n".join(each)) for each in told)
            print(f"| `{style}` | {name} | {lines:.0f} | {characters:.0f} |")


if __name__ == "__main__":
    main()
