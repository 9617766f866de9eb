"""Made-up texts for the tests."""

BAIT = "You Won't Believe What This Dog Did Next"
PLAIN = "Council approves new bus timetable for the winter"

HEADLINE = "Harbour bridge to close for six weeks of repairs"
DECIDING = (
    "The harbour bridge will close for six weeks from Monday so that its deck can be repaired."
)
PARAGRAPHS = [
    "Drivers in Eastmere face a slow start to the spring, the city council said on Tuesday.",
    DECIDING,
    "Engineers found rust in the steel joints during an inspection in January.",
    "The work will cost 4 million pounds, which the council will pay from its reserves.",
    "A free ferry will run every twenty minutes, and buses will be sent round by the ring road.",
    "Shop owners on the quay said that they feared losing customers over Easter.",
]
ARTICLE = "\n\n".join(PARAGRAPHS)

GERMAN_HEADLINE = "Hafenbrücke wird für sechs Wochen gesperrt"
GERMAN_ARTICLE = (
    "Die Hafenbrücke wird ab Montag für sechs Wochen gesperrt, teilte die Stadt am Dienstag mit. "
    "Bei einer Prüfung im Januar hatten Ingenieure Rost an den Stahlträgern gefunden.\n\n"
    "Die Arbeiten kosten vier Millionen Euro. Eine kostenlose Fähre fährt alle zwanzig Minuten, "
    "und die Busse werden über die Ringstraße umgeleitet. Händler am Kai fürchten um ihre Kunden."
)

CHARGED = "These corrupt, spineless traitors are shamelessly destroying everything that we love."
RANT = (
    f"{CHARGED} Their vile lies are a sickening insult to every decent family. "
    "Either we throw the whole rotten gang out, or this town is finished for ever."
)
