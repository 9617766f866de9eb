"""Leaves the model only the writer's own wording: no quoted speech, and no sides."""

import re

from baitlens.text import plain

# Fewer words in quotation marks are mostly a name, or the writer's own sneer.
_FEWEST_QUOTED_WORDS = 4
_WRAP = r"\r?\n(?![\r\n])"
_QUOTATION = re.compile(
    rf"""“(?:[^“”"\n]|{_WRAP})*+[”"](?!\w) | «[^«»]*» | „(?:[^„“”\n]|{_WRAP})*+[“”]
    | (?<!\S)"\ [^"\n]*\ "  # with spaces inside, marks can only be paired in their order
    | (?<![\w.,!?])"(?![\s,;:!?)]|\.\s)(?:[^"“”\n]|{_WRAP})*+["”](?!\w)
    | (?<![\w.,!?])['‘](?:[^'‘’\n]|{_WRAP}|(?<=\w)['’](?=\w))*+['’](?!\w)""",
    re.VERBOSE,
)
# Speech that goes on in the next paragraph, and Markdown's block quotation.
_QUOTED_LINE = re.compile(r"""^[“"][^“”"\n]*$|^ {0,3}(?:>|&gt;).*""", re.MULTILINE)
# Other ways to write a mark, each with a stand-in of its length.
_SPELT_MARKS = {"``": " “", "''": "” ", "&ldquo;": "      “", "&rdquo;": "”      ",
                "&#8220;": "      “", "&#8221;": "”      "}  # fmt: skip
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
    marked = re.sub(r"(?<![^\s(])&quot;", '     "', text).replace("&quot;", '"     ')
    for spelling, mark in _SPELT_MARKS.items():
        marked = marked.replace(spelling, mark)
    own = list(text)

    def taken_out(quotation: re.Match[str]) -> str:
        if len(quotation[0].split()) < _FEWEST_QUOTED_WORDS:
            return "x" * len(quotation[0])
        own[slice(*quotation.span())] = blank = re.sub(r"\S", " ", text[slice(*quotation.span())])
        return blank

    # The second round finds the quotations that held another.
    for pattern in (_QUOTATION, _QUOTATION, _QUOTED_LINE):
        marked = pattern.sub(taken_out, marked)
    return "".join(own)


def without_sides(sentence: str) -> str:
    """Every well-known party and politician reads the same."""
    sentence = _PARTY.sub(lambda party: "Parties" if party["plural"] else "Party", plain(sentence))
    return _POLITICIAN.sub("Smith", sentence)
