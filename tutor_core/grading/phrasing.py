"""The talk around an answer: "I think it's …", hedges, denials and requests that are no answer at all."""

import re

from tutor_core.grading.marker import Unreadable

HEDGE_NUDGE = "That is more than one answer. Which one do you want to go with?"
YES_WORDS, NO_WORDS = ("y", "yes", "yeah", "yep", "yup"), ("n", "no", "nope", "nah")

_LEAD_IN = re.compile(
    r"""(?:(?:
        u+[mh]+ | h+m+ | erm | oh | ok(?:ay)? | so | well | wait | actually | sorry | oops
      | then | like | (?:yes|no)(?=,) | ans | yeah | idk(?=,?\ [^a-z]) | we\ (?:get|have)
      | (?:i'?m\ )?not\ (?:really\ )?sure(?:,?\ but|(?=,)) | there(?:'s|\ is)\ an?(?=\ \d) | an?(?=\ [\d.]+\ ?%)
      | maybe | perhaps | probably | definitely | surely | just
      | i\ (?:think|guess|believe|reckon|got|get|make\ it|said|meant|mean(?=\ \S)|pick|choose|say)
      | i(?:'d|d|\ would|'ll|ll|\ will)\ (?:say|guess|go\ (?:with|for)|pick|choose)
      | (?:i'?m\ |i\ am\ )?(?:guessing|going\ with|pretty\ sure) | let'?s\ (?:say|try|go\ with)
      | (?:is|isn't)\ (?:it|the\ answer) | (?:could|would|might)\ it\ be | how\ about
      | (?:it|that|this)(?:'?s|\ is|\ was|\ equals|\ gives|\ comes\ to|'d\ be)(?:\ called)? | they(?:'re|\ are)
      | (?:(?:it|that)\ )?(?:must|should|would|might|has\ to)\ be
      | (?:(?:the|my)\ )?(?:final\ )?(?:answer|ans|guess|result)s?(?:\ is|'s|\ are|\ would\ be|\ ?[:=])
      | about | around | roughly | approx(?:imately)? | exactly | equals
    )(?:(?<=[:=])|[,:]|\.+(?!\d)|(?=\ ))\ ?|[=≈~]\ ?)(?=\S)""",
    re.IGNORECASE | re.VERBOSE,
)
_SIGN_OFF = re.compile(
    r"""(?:,?\ \(?(?:i\ (?:think|guess|believe|hope)|maybe|perhaps|probably|or\ so|approx(?:imately)?|roughly|lol
        |of\ course|thanks|(?:to\ )?\d\ ?(?:d\.?p|s\.?f|decimal\ places?|sig\ figs?)\.?
        |isn'?t\ it|is\ (?:the|my)\ answer|(?:but\ )?(?:i'?m\ )?not\ sure|but\ (?:idk|i\ dunno))\)?
      |,\ ?(?:right|no|yes|correct)|(?<=\d)\ right|(?<=\d)-?ish|\ ?[?.…]|\ ?:\)|\ ?[🙂😊🤔])$""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTED = re.compile(r"""(?:["“‘']|\*\*)([^"”]+?)(?:["”']|\*\*)""")
_REASON = re.compile(r",? (?:because|since|cause|coz|cuz|bc) .*", re.IGNORECASE)
_DENIAL = re.compile(
    r"\b(?:not|never|neither|(?:is|are|was|would|could|should|does)n'?t|can'?t be|cannot|don'?t (?:think|believe)"
    r"|doubt|no way|anything but|except|other than|is (?:wrong|incorrect)|wrong answer)\b",
    re.IGNORECASE,
)
_NO_ATTEMPT = re.compile(r"idk|(?:i )?(?:dunno|don'?t know|do not know|have no idea)|no idea|no clue", re.IGNORECASE)
_HEDGE = re.compile(r"\S\s+(?:or|and/or)\s+\S|\beither\b", re.IGNORECASE)
_REQUEST = re.compile(
    r"\b(?:hints?|clue|skip|next|idk|dunno|help|pass|more|again|another|example|explain|solution|stop|quit|menu|back"
    r"|please|pls|plz|why|what|huh|how|give up|don'?t know|no idea|thanks?|thx|hi|hey|hello|bye|ok|okay|progress)\b",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"(?:(?:so|but|and|ok|okay|wait|then|um+|hm+),? )*(?:(?:is|are|was|were|does|did|would|should|could)(?:n'?t)?"
    r"|do(?! not)|can(?! not)|will|which|when|where|who|what'?s)(?= )",
    re.IGNORECASE,
)
_MAX_PEELS = 8


def peelings(text: str) -> list[str]:
    """`text`, then each shorter form of it as the talk around the answer comes off. The last is the bare answer."""
    forms = [text.replace("’", "'").strip()]
    for pattern, strip in ((_SIGN_OFF, _cut_anywhere), (_REASON, _cut_anywhere), (_LEAD_IN, _cut_start)):
        for _ in range(_MAX_PEELS):
            shorter = strip(pattern, forms[-1]).strip()
            if not shorter or shorter == forms[-1]:
                break
            forms.append(shorter)
    quoted = _QUOTED.fullmatch(forms[-1])
    return [*forms, quoted[1]] if quoted else forms


def _cut_anywhere(pattern: re.Pattern[str], text: str) -> str:
    # "5!" may be a factorial, so an exclamation mark stays after a digit or bracket.
    return pattern.sub("", re.sub(r"(?<![\d)!])!+$|(?<=!)!+$", "", text))


def _cut_start(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return text[found.end() :] if found else text


def bare_answer(text: str) -> str:
    return peelings(text)[-1]


def is_request(text: str) -> bool:
    """Whether `text` holds a word with which students steer the tutor."""
    return bool(_REQUEST.search(text))


def is_question(text: str) -> bool:
    """Whether `text` starts as a question does, with or without its question mark."""
    return bool(_QUESTION.match(text))


def refuse_denial(text: str) -> None:
    if _NO_ATTEMPT.fullmatch(text):
        raise Unreadable("Have a go, or ask for a hint.")
    if _DENIAL.search(text):
        raise Unreadable("That tells me what it is not. What do you think it is?")


def refuse_hedge(text: str) -> None:
    if _HEDGE.search(text):
        raise Unreadable(HEDGE_NUDGE)
