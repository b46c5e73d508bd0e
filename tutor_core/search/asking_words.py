"""The words around a question, which say nothing of its subject."""

import re

from tutor_core.search.words import stems

_SHORTHAND = {
    "u": "you", "ur": "your", "wat": "what", "wtf": "what", "wut": "what", "wht": "what", "whats": "what is",
    "wats": "what is", "what's": "what is", "hows": "how is", "how's": "how is", "whys": "why is", "im": "i am",
    "i'm": "i am", "dont": "don't", "cant": "can't", "theres": "there is", "there's": "there is", "thats": "that is",
    "that's": "that is", "thru": "through", "cuz": "because", "bc": "because", "b/w": "between", "btw": "between",
    "diff": "difference", "vs": "versus", "abt": "about", "calc": "calculate", "eqn": "equation", "avg": "average",
    "std": "standard", "dev": "deviation", "stats": "statistics", "prob": "probability", "idk": "i don't know",
    "ppl": "people", "wdym": "what is meant by", "isnt": "isn't", "arent": "aren't", "doesnt": "doesn't",
    "didnt": "didn't", "havent": "haven't", "wont": "won't", "theyre": "they are", "youre": "you are",
    "ive": "i have", "til": "until", "tho": "though", "tmrw": "tomorrow", "rn": "now", "bout": "about",
    "sd": "standard deviation", "sds": "standard deviations",
}  # fmt: skip
_NOISE = re.compile(
    r"\b(?:lol|lmao|haha+|ugh+|um+|uh+|hm+|omg|tbh|pls|plz|please|hey|hi|hello|yo|sorry|thanks|thx|wait|bro"
    r"|dude|ngl|smh|fr|idc|or whatever"
    r"|(?<!it )ok(?:ay)?|actually|exactly|basically|literally|honestly|really|anyway|again"
    r"|even(?= (?:is|are|mean|do|for)\b)"
    r"|the (?:heck|hell)|quick question|in (?:simple|plain) (?:words|terms|english)|i think|or what|or something)\b"
)
_MEAN_AS_VERB = re.compile(r"(\b(?:does|did|what do)\b.*?)(?<!the)(?<!\ba) mean\b|\bmeaning\b|\bthe point of\b")
# Talk about oneself and one's studies.
CHATTER = frozenset(
    stems(
        """already always am apparently ask asked bit book brain brother call called came cannot chapter class come
        confused confusing cool dad didn didnt doesn doesnt doing don dumb ever exam fail feel figure forget forgetting
        forgot friend go going gonna good got guess guy had hate he hear heard her him his homework idea isn isnt
        keep kept kind kinda last lecture lecturer listening ll look lost lot m made make maybe mention mentioned
        missed mix mom much need never night no nodded not notes now off only other our out prof professor question
        quiz re read really remember remind review right said say see seem sense she sick sister someone something
        sort start still struggle stuck stuff stupid suck supposed sure talk talking teacher textbook than thing
        think those thought today told tomorrow too totally try trying up ve very wanna want way week went wonder
        yesterday ok okay clue hw mess instead anything but because been being all one after before
        """
    )
)
# What is wanted about the subject.
ASPECTS = frozenset(
    stems(
        """calculate compute define definition difference different example find problem formula happen important matter
        purpose reason stand step symbol true useful versus detail elaborate case trick shortcut
        """
    )
)


def tidy(text: str) -> str:
    """Lower case, with shorthand written out and interjections gone."""
    text = re.sub(r"[\w'/]+", lambda word: _SHORTHAND.get(word[0], word[0]), text.casefold())
    text = re.sub(r"\br(?= you\b)", "are", re.sub(r"\b(how|why|what|when|where) dose\b(?! of)", r"\1 does", text))
    return re.sub(r"^(?:\W|(?:so|and|but|well|like|also)\b)+", "", " ".join(_NOISE.sub(" ", text).split()))


def subject_stems(text: str) -> list[str]:
    """Those that name what is asked about. "The mean" is a subject; "what does it mean" has none."""
    text = _MEAN_AS_VERB.sub(r"\1", text)
    return [stem for stem in stems(text) if stem not in CHATTER and stem not in ASPECTS]


def name_words(text: str) -> frozenset[str]:
    """In the singular, but not stemmed: a factor is not factoring, nor a sample sampling."""
    return frozenset(word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.casefold()) if stems(word))
