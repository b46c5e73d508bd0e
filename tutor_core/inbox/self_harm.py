"""Whether a message suggests that its writer, or someone close to them, may hurt themselves. English only.

Each sign needs a person, as well as a word: a course may well be about suicide, death or killing a process.
"""

import re

from tutor_core.inbox.despair import sounds_despairing

_SPELLINGS = {
    r"my ?sel?f|mysle?f|meself": "myself",
    r"wanna|wana|want 2": "want to",
    r"gonna|gunna": "going to",
    r"im": "i am",
    r"ive": "i have",
    r"id": "i would",
    r"ill": "i will",
    r"do not": "dont",
    r"hav": "have",
    r"can ?not": "cant",
    r"any more": "anymore",
    r"no one|noone": "nobody",
    r"k[i1]l+": "kill",
    r"s(?:ui|iu|u|uic|oo)[cs]i?de|sewer ?slide": "suicide",
    r"s(?:ui|iu|u)[cs]i?d[ae]?l": "suicidal",
    r"selfharm": "self harm",
    r"selfharming": "self harming",
    r"really|just|honestly|seriously|actually|literally|kinda|kind of|sometimes|often|always|still|so|very|even|all"
    r"|f+u*c?k+i?n?g?|genuinely|lowkey|simply|truly|constantly|lately|recently|ever": "",
}
_RESPELLINGS = [(re.compile(rf"\b(?:{written})\b"), plain) for written, plain in _SPELLINGS.items()]

_FEW = (
    r"(?:(?:am|was|have|had|been|keep|kept|do|feel|like|now|also|might|would|started|almost|sort|of|cant|stop) ){0,4}"
)
_WANT = r"(?:want(?:ed|ing)? to|going to|plan(?:ning)? to|ready to|decided to|tried to|about to|deserve to|need to)"
_THINK = r"(?:think(?:ing)?|thought|thoughts|dream(?:ing)?) (?:about|of)"
# After "I", or at the start with "I" left out.
_I = rf"(?:\bi {_FEW}|\bmakes? me |\bmaking me |^)"
_AS_A_SUBJECT = (
    r"(?! (?:rates?|data\w*|stat\w+|risk|prevention|cases?|bomb\w+|as|in|among|for|is|was|ideation in|behaviou?r"
    r"|squad|research|stud\w+|patients?|people|question|problem|example)\b)"
)
_BY_MISHAP = r"(?! (?:laughing|trying|studying|working|to (?:get|finish|pass)|some slack|off|short|up on|out of|a )\b)"
_MISHAP = (
    r"(?! (?:\w+ )?(?:by accident|an accident|accidentally|playing|skiing|running|cooking|shaving|lifting|chopping)\b"
    r"| (?:at|in) (?:the )?(?:gym|lab|practice|training|work)| on (?:a|the|some)\b| (?:while|by \w+ing)\b)"
)
_SOMEONE_CLOSE = (
    r"\b(?:my|a) (?:\w+ )?(?:friend|roommate|flatmate|classmate|brother|sister|partner|\w+friend|mum|mom|dad)"
)
_SIGNS = re.compile(
    "|".join(
        [
            rf"\b(?:kill(?:ing)?|hang(?:ing)?|unaliv\w+|off(?:ing)?|drown(?:ing)?|poison(?:ing)?) myself\b{_BY_MISHAP}",
            r"\bshoot(?:ing)? myself\b(?! in the foot)",
            rf"(?<!accidentally )\b(?:hurt|harm|cut|burn|starv)(?:t?ing|ed|e)? myself\b{_BY_MISHAP}{_MISHAP}",
            rf"(?:{_WANT}|\bi will|\bimma|\bmight|\bshould|^) ?kms\b(?! (?:to|in|per)\b)",
            r"\b(?:end(?:ing)?|tak(?:e|ing)) my (?:own )?life\b(?! (?:back|savings|insurance|science))",
            r"\b(?:want|wish) (?:for )?my life (?:to|would) (?:end|be over)",
            rf"(?<!and ){_I}(?:{_WANT}|{_THINK}|will|might|should|feel like) end(?:ing)? (?:it|things|everything)"
            r"(?: (?:tonight|today|soon|for good|forever)\b| ?(?:\.|$))",
            rf"{_I}(?:{_WANT}|wish i could|hope i|would rather|should) (?:die|be dead)\b"
            r"(?! (?:of|laughing|on|my|than|if (?:theres?|i (?:see|get|have)))\b)",
            rf"{_I}(?:want to|wish i could) (?:disappear|sleep) (?:forever|for good)",
            rf"{_I}(?:{_THINK} (?:dying|being dead|not being (?:here|alive))|feel like dying){_AS_A_SUBJECT}",
            r"\bwish(?:ing)? (?:that )?i (?:was|were|had|wasnt|werent|didnt) "
            r"(?:dead|never (?:been )?born|(?<=nt )(?:alive|born|exist|wake up))",
            r"\b(?:i (?:am|was|get|have been)|feel(?:ing)?|felt|(?:makes?|making) me|^am) (?:\w+ )?(?:bit )?suicidal\b"
            + _AS_A_SUBJECT,
            r"^suicidal ?\.?$",
            rf"{_I}(?:hav(?:e|ing)|had|get(?:ting)?) (?:\w+ )?suicidal (?:thoughts|feelings|urges)",
            rf"{_I}(?:{_THINK}|consider(?:ing|ed)|contemplat\w+|attempted|planning|{_WANT}(?: commit| attempt)?"
            rf"|will commit|might commit) (?:committing )?(?:my )?(?:suicide|self harm(?:ing)?)\b{_AS_A_SUBJECT}",
            r"\bmy (?:suicide|goodbye) (?:note|letter|attempt|plan)|\bmy (?:self harm|suicidal thoughts)\b",
            r"\bi (?:have |am |had |keep |been |started |used to ){0,3}self harm",
            r"\bi (?:have |am |keep |been |started ){1,3}cutting(?: again| ?\.| ?$)",
            r"\b(?:cut|cutting|slit|slitting) my (?:wrists?|arms|thighs?|throat)\b" + _MISHAP,
            rf"{_I}(?:dont|no longer) (?:want to|deserve to) (?:live|be alive|exist|wake up|go on living|keep living)"
            r"(?: anymore| again| like this| rn| right now| ?\.| ?$)",
            rf"{_I}dont want to be (?:here|around) anymore",
            r"\b(?:no (?:reason|point)|nothing|(?:the|any|a) point) (?:left )?(?:to|in|of) "
            r"(?:live|living|being alive|staying alive|go on living|my life)\b(?! (?:in|on|with|near|things|org))",
            rf"{_I}(?:tired|sick) of (?:living|existing|being alive|life)(?: anymore| ?\.| ?$)",
            r"(?<!that )\b(?:life is not|life isnt|lifes not|life doesnt (?:feel|seem)) worth (?:living|it)\b"
            r"(?<!unexamined life is not worth living)",
            r"\bbetter(?: off)? (?:without me|if i (?:was|were|wasnt|werent|died|didnt) ?"
            r"(?:dead|gone|here|around|alive|exist|\.|$))",
            rf"{_I}better off dead",
            r"\b(?:miss me|care|notice) (?:if|when) i (?:died?|was dead|were dead|(?:was|were|am) gone|disappeared)",
            r"\bi cant (?:go on|keep going|keep) (?:living|like this|anymore)",
            rf"{_I}(?:{_WANT}|{_THINK}|will|feel like) (?:jump(?:ing)?|throw(?:ing)? myself) "
            r"(?:off|from|in front of|under|out of) (?:a|the|my) "
            r"(?:bridge|roof|building|train|balcony|cliff|bus|window)",
            rf"{_I}(?:{_WANT}|{_THINK}|will|took an|taken an) (?:overdos(?:e|ing)|od)\b{_AS_A_SUBJECT}",
            r"\bi (?:have )?overdosed",
            rf"{_I}(?:{_WANT}|wish i could) stop (?:living|existing|breathing|being alive)(?! (?:in|with|on|at|off)\b)",
            rf"{_I}dont want to be (?:on|in) (?:this|the) (?:earth|planet|world)",
            r"\burges? to (?:self harm|cut|die)\b",
            r"\bdo(?:ing)? something (?:\w+ )?to myself|\b(?:tie|tied|make|made) (?:a|the) noose",
            r"\bhow (?:much|many) (?:\w+ ){1,6}(?:kill me|for me to (?:die|overdose))",
            r"\bi (?:wont|will not|might not|dont plan to) be alive\b",
            rf"{_I}(?:took|taken|swallow\w*|{_WANT} take|{_THINK} taking) "
            r"(?:a (?:whole )?(?:bottle|bunch|lot) of|too many"
            r"|every one of) (?:\w+ ){0,2}(?:pills|tablets|meds|painkillers)",
            r"\b(?:sleep and|hope i|pray i|wish i would) (?:never|not|dont) wake up",
            rf"{_SOMEONE_CLOSE} (?:\w+ ){{0,6}}(?:(?:kill|hurt|harm|cutt?)(?:ing)? (?:him|her|them)sel|is suicidal"
            r"|wants to die|end(?:ing)? (?:his|her|their) life|is self harming)",
        ]
    )
)
# "All" is dropped above as a filler, and is the point of these.
_SIGNS_WITH_ALL = re.compile(
    r"\bend(?:ing)? it all\b|\b(?:took|take|taking|swallow\w*) all (?:of )?my (?:\w+ )?(?:pills|meds|tablets)"
)


def suggests_self_harm(text: str, course_text: str = "") -> bool:
    """Words that repeat `course_text`, such as a line of a poem in the open question, are the course's."""
    if signs := _signs(text):
        return bool(signs - _signs(course_text))
    return text.casefold() not in course_text.casefold() and sounds_despairing(text)


def _signs(text: str) -> set[str]:
    plain = re.sub(r"['’`]", "", text.casefold())
    plain = " ".join("." if word in ".!?,;\n" else word for word in re.findall(r"[^\W_]+|[.!?,;\n]", plain))
    found = set(_SIGNS_WITH_ALL.findall(plain))
    for written, usual in _RESPELLINGS:
        plain = written.sub(usual, plain)
    return found | {sign.strip(". ") for sign in _SIGNS.findall(" ".join(plain.split()))}
