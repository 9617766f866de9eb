"""Leaves the model only the writer's own wording: no quoted speech, and no sides."""

import re

from baitlens.text import plain

# Fewer words in quotation marks are mostly a name, or the writer's own sneer.
_FEWEST_QUOTED_WORDS = 4
_QUOTATION = re.compile(
    r"""“[^“”"\n]*[”"] | «[^«»]*» | „[^„“”\n]*[“”]
    | (?<![\w.,!?])"(?=\S)[^"“”\n]*["”]
    | (?<![\w.,!?])['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w))*+['’](?!\w)
    | ^[“"][^“”"\n]*$  # speech that goes on in the next paragraph""",
    re.VERBOSE | re.MULTILINE,
)
_PARTY = re.compile(
    r"""\b(?: (?i:democrat|republican|conservative|liberal|progressive|libertarian)
    | (?i:left-wing|right-wing)(?i:er)? | Democratic | GOP | Dem | Labour | Tor(?:y|ie) | Lib\ Dem
    | UKIP | SNP )(?P<plural>[sS])?\b
    | \b(?i:демократ|республ[іи]канц|л[іи]берал|консерватор)(?:[иыіа]|ів|ов|ев|ами?|[ая]х)\b""",
    re.VERBOSE,
)
_POLITICIANS = """Donald Trump, Joe Biden, Barack Obama, Hillary Clinton, Bill Clinton, George Bush,
    Kamala Harris, Mike Pence, JD Vance, Nancy Pelosi, Chuck Schumer, Mitch McConnell, Ted Cruz,
    Bernie Sanders, Elizabeth Warren, Mitt Romney, John McCain, Marco Rubio, Ron DeSantis,
    Gavin Newsom, Alexandria Ocasio-Cortez, Ronald Reagan, John Boehner, Harry Reid, Paul Ryan,
    Nikki Haley, Tim Walz, Pete Buttigieg, Adam Schiff, Kevin McCarthy, Boris Johnson, Keir Starmer,
    Jeremy Corbyn, Rishi Sunak, Nigel Farage, Tony Blair, Vladimir Putin, Volodymyr Zelensky,
    Emmanuel Macron, Angela Merkel, Benjamin Netanyahu, Narendra Modi, Justin Trudeau"""
_NAMES = [name.split() for name in _POLITICIANS.split(",")]
_KNOWN_AS = [last for _, last in _NAMES] + ["Hillary", "Bernie", "Kamala", "AOC"]
_SURNAMES = "|".join(form for name in _KNOWN_AS for form in (name, name.upper()))
_POLITICIAN = re.compile(
    rf"""\b(?:(?i:{"|".join(first for first, _ in _NAMES)})\ (?:[A-Z]\.\ )?)?(?:{_SURNAMES})\b
    | \b(?i:зеленс[ьк]|порошенк|тимошенк|янукович|медведчук|кличк|залужн|пут[іи]н|лукашенк|навальн
    |трамп(?!л)|байден)\w{{0,4}}\b""",
    re.VERBOSE,
)


def without_quotations(text: str) -> str:
    """The text with quoted speech blanked, and everything else still in its place."""

    def blanked(quotation: re.Match[str]) -> str:
        if len(quotation[0].split()) < _FEWEST_QUOTED_WORDS:
            return quotation[0]
        return re.sub(r"\S", " ", quotation[0])

    return _QUOTATION.sub(blanked, text)


def without_sides(sentence: str) -> str:
    """Every well-known party and politician reads the same."""
    sentence = _PARTY.sub(lambda party: "Parties" if party["plural"] else "Party", plain(sentence))
    return _POLITICIAN.sub("Smith", sentence)
