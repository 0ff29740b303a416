"""A server's settings."""

from dataclasses import replace
from datetime import timezone

from bot.i18n.catalogue import LANGUAGES, spoken
from bot.i18n.words import Words
from bot.servers.render import house_rules
from bot.servers.render.pace import pace
from bot.servers.render.styles import single_rules, style_buttons, style_in_force
from bot.servers.settings import Settings
from bot.ui.post import Button, Post, Section, ref


def settings_post(t: Words, settings: Settings, lead: str = "") -> Post:
    unset = t("that of whoever starts the battle or rolls, or a Community server's own")
    language = LANGUAGES[spoken(settings.language)] if settings.language else unset
    quiet = "–".join(f"{minute // 60:02}:{minute % 60:02}" for minute in settings.quiet or ())
    lines = [
        t("Language of public posts: {language}", language=language),
        t("Style: {style}", style=style_in_force(t, settings.rules)),
        *house_rules.ambush(t, settings.rules),
        t("Pace: {pace}", pace=pace(t, settings.pace)),
        t("Quiet hours: {hours}", hours=quiet or t("none")),
        t("Time zone: {zone}, without summer time", zone=settings.zone)
        if isinstance(settings.zone, timezone)
        else t("Time zone: {zone}", zone=t.text(str(settings.zone))),
        t("GM role: {role}", role=f"<@&{settings.gm_role}>" if settings.gm_role else t("none")),
        t("Rounds are told as a story.") if settings.report == "story" else t("Rounds are told die by die."),
        t("Characters keep their wounds after a battle.")
        if settings.keep_wounds
        else t("Characters keep their wounds only if the GM says so after a battle."),
        t.aside(t("Change these with the options of /settings. Pace and house rules apply to new battles.")),
        t.aside(t("A GM who then picks another style keeps it, until the style is set here again.")),
    ]
    pages = [
        Button(t.plain("Ambush"), ref("server_page", "ambush")),
        Button(t.plain("House rules"), ref("server_page", "rules")),
    ]
    styles = style_buttons(t, settings.rules, ref("server_style"))
    return Post(lead, [Section(t.plain("Settings"), lines)], [styles, pages])


def rules_page(t: Words, settings: Settings, *, ambush: bool) -> Post:
    """Show the server's ambush or its single house rules, one step in from the settings."""
    page = (house_rules.ambush_post if ambush else single_rules)(t, settings.rules, ref("server_rule"))
    return replace(page, rows=[*page.rows, [Button(t.plain("Back"), ref("server_page", "settings"))]])
