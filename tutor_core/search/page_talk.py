"""A book's talk about its own pages, which means nothing once a passage is quoted alone."""

import re

_NUMBERED = r"(?:Figure|Table) [\d.]*\d"
PART = re.compile(r"\(part \d+\)$")
CAPTION = re.compile(
    r"\*(?:(?:Figure|Table)\b[^*]*|[^*]+:)\*|\*\*(?:note|solution):?\*\*$|\(Picture: |> \*\*Questions\*\*",
    re.IGNORECASE,
)
SUMS_UP = re.compile(r"key (?:points|concepts|terms|ideas|takeaways)|summary|recap|glossary", re.IGNORECASE)
LISTS_AIMS = re.compile(r"(?:(?:learning|lesson|chapter) )?(?:objectives|outcomes|goals|aims)", re.IGNORECASE)
INLINE_CAPTION = re.compile(r" ?\*Figure(?:, continued)?:\*.*")
# A sentence that only says what the book does next.
ANNOUNCES = re.compile(
    r"^(?:\w+,? )?(?:[Ll]et['’]s|[Ww]e(?: will|['’]ll)(?: now| also)?) (?:look|see|try|start|begin|review|do|work|show"
    r"|demonstrate|illustrate|summarize|explore|practice|restate|introduce|test|learn|list|put)\b"
    r"|\b(?:in Example \d|(?:this|next|last|previous|following) (?:few |two )?(?:example|section|chapter))"
)
# These can be cut out of a sentence and leave it whole.
POINTER = re.compile(
    rf"(?<=[.!?]) See {_NUMBERED}\.| \([Ss]ee {_NUMBERED}\)"
    rf"|,? as shown in (?:{_NUMBERED}|another part of the book)(?=\.(?:\s|$))"
)
POINTS_ELSEWHERE = re.compile(
    rf"\b(?:{_NUMBERED}|Figure:|Example \d|another part of the book|(?:shown|table|figure|graph) (?:above|below)"
    r"|(?:this|next|last|previous|following|earlier) (?:\w+ )?(?:section|chapter|example|table|figure|graph|exercise)"
    r"|[Ww]e(?: will|'ll| (?:just )?saw| have (?:already )?(?:seen|used|learned))|[Ll]et's"
    r"|[Yy]ou will (?:learn|study|see))"
)
# Where a picture is missing, its description stands in, and can run on for paragraphs.
DESCRIBES_LAYOUT = re.compile(
    r"\b(?:th(?:is|e) (?:figure|image) (?:shows|has|is|then|says)|lines? down|the instructions?|is graphed on the"
    r"|(?:right of|below) (?:this|that) (?:is|instruction|sentence)|(?:written|colored) in (?:red|blue)"
    r"|(?:first|second|third|fourth|fifth|next|last|bottom) (?:row|column|cell|line)(?: of the table)?,? "
    r"(?:is|says|reads|contains|shows|has|we have))\b",
    re.IGNORECASE,
)
