"""A battle's house rules, and the GM's menu for them."""

from bot.battle.state.view import View
from bot.i18n.words import Words
from bot.servers.render.house_rules import rules_menus, rules_section
from bot.ui.post import Post, ref


def rules_post(t: Words, view: View) -> Post:
    """The rules in force, with a menu for a GM who may still change them."""
    rules, may_change = view.snapshot.battle.rules, view.is_gm and view.snapshot.phase == "lobby"
    return Post(
        sections=[rules_section(t, rules)],
        rows=rules_menus(t, rules, ref("rule", view.id)) if may_change else [],
    )
