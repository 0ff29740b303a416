"""A file's text is the same whatever encoding it was saved in."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing.text import decode
from tests.characters.test_files import ROSTER, fuzz, refusal, roster, sheet

WESTERN = ["Å", "Åsa™", "…Björn", "“Räven” – O’Néill", "§½–—–•€×«»"]
OTHER = ["Иван", "李小龙", "さくら", "😀", "⚔️ Åsa", "═══"]


def names(name, encoding, mark=""):
    (fighter,) = roster(f"{mark}name,pool,weapon\n{name},3,mace", encoding)
    return fighter.name, sheet(f'{mark}name="{name}"\nmelee=3', encoding).name


@pytest.mark.parametrize("name", WESTERN + OTHER)
def test_a_name_in_a_short_unicode_file_is_kept(name):
    assert names(name, "utf-8") == (name, name)
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        assert names(name, encoding, "\ufeff") == (name, name)


@pytest.mark.parametrize("name", WESTERN)
def test_a_name_in_a_short_windows_file_is_kept(name):
    assert names(name, "cp1252") == (name, name)
    assert decode(name.encode("cp1252")) == decode(codecs.BOM_UTF8 + name.encode("cp1252")) == name


@fuzz
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


def test_a_byte_that_windows_lacks_does_not_stop_a_file_from_opening():
    assert sheet('# Åsa\nname = "Bo"\nmelee = 3', "cp850").name == "Bo"


def test_utf_16_without_its_mark_is_refused_rather_than_guessed_at():
    assert "not a text file" in refusal(roster, ROSTER, "utf-16-le")
