"""The file formats other than plain text: XML, CSV, Forge and YDK."""

import base64
import struct
import time

import pytest

from deckwright import InputError, parse_deck, read_deck

DEK = """<?xml version="1.0" encoding="utf-8"?>
<Deck xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <NetDeckID>0</NetDeckID>
  <Cards CatID="1" Quantity="3" Sideboard="false" Name="Lightning Bolt" />
  <Cards CatID="2" Quantity="20" Sideboard="false" Name="Mountain" />
  <Cards CatID="1" Quantity="1" Sideboard="true" Name="Lightning Bolt" />
</Deck>
"""
COD = """<cockatrice_deck version="1">
  <deckname>Sparks &amp; rocks</deckname>
  <bannerCard providerId="">Mountain</bannerCard>
  <zone name="main">
    <card number="3" name="Lightning Bolt"/>
    <card number="20" name="Mountain"/>
  </zone>
  <zone name="side"><card number="1" name="Lightning Bolt"/></zone>
  <zone name="tokens"><card number="1" name="Goblin"/></zone>
  <sideboard_plan><move_card_to_zone><card_name>Mountain</card_name></move_card_to_zone></sideboard_plan>
</cockatrice_deck>
"""
O8D = """<deck game="x"><section name="Main"><card qty="3">Lightning Bolt</card><card qty="20">Mountain</card></section>
<section name="Sideboard"><card qty="1">Lightning Bolt</card></section></deck>"""
FORGE = """[metadata]
Name=Sparks
Description=4 of everything
[Main]
3 Lightning Bolt+|M11|[149]
20 Mountain|ZEN|2
[Sideboard]
1 Lightning Bolt
[Planes]
1 Somewhere|HOP
"""
CSV = "Count,Name,Board\n3,Lightning Bolt,main\n20,Mountain,main\n1,Lightning Bolt,sideboard\n"
MTGO_CSV = 'Card Name,Quantity,Sideboarded\n"Lightning Bolt",3,No\n"Mountain",20,No\n"Lightning Bolt",1,Yes\n'
YDK = "#created by me\n#main\n111111\n111111\n0222222 #starter\n#extra\n333333\n!side\n111111\n"
BURN = ({"Lightning Bolt": 3, "Mountain": 20}, {"Lightning Bolt": 1})

SAVED = {
    "clean": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16 and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "title": lambda text: f"My deck\n\n{text}".encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    "fenced": lambda text: f"```\n{text}\n```\n".encode(),
    "lower case": lambda text: text.lower().encode(),
}


def failure(text):
    with pytest.raises(InputError) as caught:
        parse_deck(text, file="list")
    return caught.value


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("text", [DEK, COD, O8D, FORGE, CSV, MTGO_CSV], ids=lambda text: text[:9])
def test_every_format_gives_the_same_deck_however_it_is_saved(text, saved, tmp_path):
    (tmp_path / "deck").write_bytes(SAVED[saved](text))
    deck = read_deck(tmp_path / "deck")
    assert (deck.main, deck.sideboard, deck.game) == (*BURN, "magic")


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", " , "),
        f"sep=;\n{CSV.replace(',', ';')};;\n",
        CSV.upper().replace("3,", "3.0,"),
        "Count\tName\n3\tLightning Bolt\nLands\n20\tMountain\n\nSideboard\n1\tLightning Bolt",
        CSV + "Count,Name,Board\n24,Total,\n",
        "Name,Qty,Sideboard\nLightning Bolt,3,\nMountain,20,0\nLightning Bolt,0,1\n",
        'Quantity,Name,Category,Notes\n3,Lightning Bolt,Burn,"two\nlines"\n20,Mountain,,\n1,Lightning Bolt,Sideboard,',
    ],
)
def test_tables_as_spreadsheets_save_them(text):
    deck = parse_deck(text)
    assert (deck.main, deck.sideboard) == BURN


def test_a_table_gives_tags_and_pitches():
    deck = parse_deck('Name,Pitch,Count,Tags\nSink Below,3,2,"Block, card flow"\nSink Below,red,1,')
    assert parse_deck("Name,Color,Qty\nSink Below,Blue,2\nSink Below,Red,1").main == deck.main
    assert (deck.game, deck.main) == ("fab", {"Sink Below (blue)": 2, "Sink Below (red)": 1})
    assert deck.tags["Sink Below (blue)"] == {"block", "card flow"}


def test_a_table_with_no_counts_says_so():
    deck = parse_deck("Name,Set\nMountain,ZEN\nMountain,M11")
    assert deck.main == {"Mountain": 2}
    assert "each row is one copy" in deck.notes[0]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (CSV + "2,Jace, the Mind Sculptor,main\n", 5, "quotation marks"),
        (CSV + '2,"Opt,main\n4,Island,main\n', 5, "not closed"),
        (CSV + ",Opt,main\n", 5, "count is empty"),
        (CSV + "1.5,Opt,main\n", 5, "whole number"),
        (CSV + "-1,Opt,main\n", 5, "whole number"),
        (CSV + "2,,main\n", 5, "no card name"),
        (CSV + "2,Opt,binder\n", 5, 'unknown section "binder"'),
        (CSV + "9" * 5000 + ",Opt,main\n", 5, "limit of 10,000"),
        (CSV + "1," + "x" * 2000 + ",main\n", 5, "limit of 1,000"),
        ("4 Opt\n" + CSV, 1, "looks like a card"),
        ("Anzahl,Name,Set\n4,Opt,XLN\n", 1, "may hold the counts"),
        ("Count,Name,Count\n4,Opt,2\n", 1, "two columns"),
        ("Count,Name,Sideboard\n3,Opt,1\n", 2, "could mean"),
        (DEK.replace('"20"', '"many"'), 5, "whole number"),
        (DEK.replace('"true"', '"perhaps"'), 6, "Sideboard cannot be"),
        (DEK.replace(' Name="Mountain"', ""), 5, "no name"),
        (DEK.replace('<Cards CatID="2"', '<Crads CatID="2"'), 5, "<crads>"),
        ("\n\n" + DEK.replace("Mountain", "R&D"), 7, "not valid XML"),
        (DEK.replace("</Deck>\n", ""), 7, "not valid XML"),
        (DEK.replace("</Deck>", "4 Opt</Deck>"), 2, 'cannot read "4 Opt"'),
        (COD.replace('"side"', '"spare"'), 8, 'unknown zone "spare"'),
        ("<svg/>", 1, "not a deck"),
        ("<deck>" + "<a>" * 50_000, 1, "levels"),
        (FORGE.replace("[Planes]", "[Plains]"), 9, "unknown section"),
        (YDK + "Dark Wizard\n", 10, "one passcode"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_what_cannot_be_read_is_an_error_with_its_line(text, line, words):
    error = failure(text)
    assert (error.file, error.line) == ("list", line)
    assert words in str(error)


def test_xml_entities_are_never_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("Mountain")
    nested = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    started = time.process_time()
    for entities in (f'<!ENTITY e0 "x">{nested}', f'<!ENTITY e9 SYSTEM "{(tmp_path / "other.txt").as_uri()}">'):
        text = f'<!DOCTYPE deck [{entities}]><deck><card qty="1">&e9;</card></deck>'
        assert "declares entities" in str(failure(text))
    assert time.process_time() - started < 1


@pytest.mark.parametrize(
    "text",
    ["Count,Name\n" + "5000,Opt\n" * 3, "<deck>" + '<card qty="5000">Opt</card>' * 3 + "</deck>"],
    ids=["csv", "xml"],
)
def test_the_limit_on_cards_holds_for_every_format(text):
    assert "limit of 10,000 cards" in str(failure(text))


@pytest.mark.parametrize("saved", SAVED)
def test_a_ydk_file_keeps_the_extra_deck_apart(saved, tmp_path):
    (tmp_path / "deck").write_bytes(SAVED[saved](YDK))
    deck = read_deck(tmp_path / "deck")
    assert (deck.main, deck.extra, deck.sideboard) == ({"111111": 2, "222222": 1}, {"333333": 1}, {"111111": 1})
    assert (deck.game, deck.rules.hand_size, deck.tags["222222"]) == ("yugioh", 5, {"starter"})


def test_a_ydke_link():
    main, extra = (base64.b64encode(struct.pack(f"<{len(codes)}I", *codes)).decode() for codes in ([7, 7, 8], [9]))
    deck = parse_deck(f"ydke://{main}!{extra}!!")
    assert (deck.main, deck.extra, deck.sideboard) == ({"7": 2, "8": 1}, {"9": 1}, {})
    assert "cut short" in str(failure(f"ydke://{main[:-3]}"))
