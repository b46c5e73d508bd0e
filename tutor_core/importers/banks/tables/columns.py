"""What a table's columns hold, told from their names."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

_ANSWER = "answers?|ans|reponses?|respuestas?|antwort(?:en)?|resposta|risposta|antwoord|ответ|答案"
_OPTION = (
    "options?|opt|choices?|alternativ[eao]s?|choix|propositions?|opcion(?:es)?|optionen|auswahl|variant|вариант|选项"
)
_RIGHT = "correct[eao]?s?|right|true|bonnes?|richtige?|korrekte?|правильныи|正确"
_EITHER = f"(?:{_ANSWER}|{_OPTION}|responses?)"
_FORM = "index|idx|indices|letters?|number|num|no|nr|position|id|key|text|value"
_QUESTION = "questions?|ques|pregunta|frage|pergunta|domanda|vraag|вопрос|题目|问题"

# Names are matched without accents, spaces or punctuation. Within a role, an earlier pattern wins the column.
_NAMES: dict[str, tuple[str, ...]] = {
    "prompt": (
        f"(?:{_QUESTION}|item)(?:text|stem|prompt|body|content|statement|wording)|textedelaquestion|textodelapregunta",
        f"{_QUESTION}|prompt|stem|enonce|enunciado|fragestellung",
        "q|qtext|statement|problem|sentence|task|exercise|aufgabe|aussage|affirmation|afirmacion|intitule",
        "text|texte|texto|front|recto|vorderseite|anverso|clue",
        "item|questiontitle|title",
    ),
    "key": (
        f"(?:is)?(?:{_RIGHT}){_EITHER}?(?:{_FORM})?|{_EITHER}(?:{_RIGHT})|answerkey",
        f"(?:{_ANSWER})(?:{_FORM})|keys?|clave|cle|(?:accepted|expected|model)answers?",
        f"{_ANSWER}|back|verso|ruckseite|reverso|translation",
        "solutions?|solucion|losung|corrige|response|result|truefalse|tf",
    ),
    "options": (f"(?:{_OPTION})(?:json|list)?|answer(?:options|choices)|possibleanswers|antwortmoglichkeiten",),
    "term": ("terms?|word|keyword|keyterm|vocabulary|concept|terme|mot|termino|palabra|concepto|begriff|wort",),
    "definition": ("definitions?|meaning|definicion|significado|bedeutung",),
    "type": ("(?:question|item|q)?(?:type|kind|format)|typedequestion|tipo(?:depregunta)?|(?:frage|fragen)?typ",),
    "solution": (
        "(?:answer|general)?(?:explanations?|feedback|rationale)|explain|explication|explicacion|erklarung|begrundung"
        "|retroaction|retroalimentacion|justification|workedsolution|reason|why|erlauterung",
        "solutions?|solucion|losung|corrige|comments?|commentaire|comentario|kommentar",
    ),
    "if_right": ("(?:correct|right)feedback|feedback(?:if)?(?:correct|right)",),
    "if_wrong": ("(?:incorrect|wrong)feedback|feedback(?:if)?(?:incorrect|wrong)",),
    "tolerance": ("tolerance|tol|margin(?:oferror)?|errormargin|tolerancia|toleranz|marge",),
    "unit": ("units?|unite|unidad|einheit",),
    "id": (
        f"(?:{_QUESTION}|item|q)?id|identifier|code|ref",
        f"(?:{_QUESTION}|item|q)?(?:no|nr|num|number|numero|name)",
    ),
    "image": ("(?:question)?(?:image|img|picture|figure|imagen|bild)(?:link|url|file|path|name)?",),
    "passage": ("passage|context|readingpassage|stimulus|scenario|instructions?|consigne|contexte|contexto",),
}
# From the widest to the narrowest.
_TOPICS = (
    "subject|course|matiere|materia|asignatura|fach",
    "module|week|chapter|chapitre|capitulo|kapitel|semaine|semana|woche|modul|modulo",
    "category|categories|categorie|categoria|kategorie|deck|domain",
    "section|lesson|lecon|leccion|lektion|abschnitt|seccion",
    "topics?|theme|tema|thema|sujet",
    "subtopic|subcategory|soustheme|subtema|unterthema",
)
_TAGS = "tags?|skill"
# Roles that several columns share, each with a number or a letter.
_SERIES = {
    "feedbacks": f"(?:{_EITHER})?(?:feedback|explanation|rationale)(?:for)?(?:{_EITHER})?#|{_EITHER}#feedback",
    "keys": f"(?:is)?(?:{_RIGHT}|accepted){_EITHER}?#|{_EITHER}?#(?:is)?correct",
    "wrong": f"(?:distractors?|distracteurs?|distractores|distraktor(?:en)?|foils?|wrong|incorrect[eao]?s?|mauvaises?"
    f"|falsche?){_EITHER}?#?|{_EITHER}(?:incorrect[eao]?s?|fausses?|falsas?|wrong)#?|false{_EITHER}?#",
    "hints": "(?:hints?|tip|indices?|pistas?|hinweis|tipp)#?",
    "option": f"(?:{_EITHER}{{1,2}}|antwortmoglichkeit|[aco](?=\\d))?#(?:text)?",
}
_LABEL = r"(\d\d?|[a-j])"
_LETTERS, _NUMBERS = tuple("abcdefghij"), tuple(map(str, range(27)))
_MAX_NAME_LENGTH = 200


class Labelled(NamedTuple):
    column: int
    # "a", "1", or empty.
    label: str


@dataclass(frozen=True)
class Columns:
    titles: tuple[str, ...]
    # The column of each role in `_NAMES` that the table has.
    single: dict[str, int]
    series: dict[str, list[Labelled]]
    topics: tuple[int, ...]

    @property
    def used(self) -> set[int]:
        return {*self.single.values(), *self.topics, *(each.column for group in self.series.values() for each in group)}

    @property
    def has_answers(self) -> bool:
        return "key" in self.single or "options" in self.single or bool(self.series["keys"] or self.series["option"])

    @property
    def are_a_bank(self) -> bool:
        return "prompt" in self.single and self.has_answers

    def cell(self, cells: Sequence[str], role: str) -> str:
        return cells[self.single[role]] if role in self.single else ""

    def cells(self, cells: Sequence[str], role: str) -> list[str]:
        return [cells[each.column] for each in self.series[role]]

    def options(self, cells: Sequence[str]) -> list[str]:
        """Each at the place that its column's label gives it, even if the column before is missing or misnamed."""
        found = {each.label: cells[each.column] for each in self.series["option"]}
        for labels in (_LETTERS, _NUMBERS[1:], _NUMBERS):
            if found and len(found) == len(self.series["option"]) and found.keys() <= set(labels):
                return [found.get(label, "") for label in labels[: max(map(labels.index, found)) + 1]]
        return self.cells(cells, "option")

    def title(self, role: str) -> str:
        return " ".join(self.titles[self.single[role]].split()) if role in self.single else ""


def columns_of(titles: Sequence[str]) -> Columns:
    names = [_name(title) for title in titles]
    single: dict[str, int] = {}
    for role in _NAMES:
        ranked = [(_ranks(name)[role], at) for at, name in enumerate(names) if role in _ranks(name)]
        if free := [(rank, at) for rank, at in ranked if at not in single.values()]:
            single[role] = min(free)[1]
    series = _series(names, set(single.values()))
    _settle(names, single, series)
    topics = [
        at
        for pattern in _TOPICS
        for at, name in enumerate(names)
        if re.fullmatch(f"(?:{pattern})(?:name|title)?", name)
    ]
    tags = [at for at, name in enumerate(names) if re.fullmatch(_TAGS, name)]
    return Columns(tuple(titles), single, series, tuple(topics or tags[:1]))


def may_be_header(cells: Sequence[str]) -> bool:
    """A quick look, as every row gets one."""
    return any({"prompt", "definition"} & _ranks(_name(cell)).keys() for cell in cells)


@lru_cache(maxsize=4096)
def _name(title: str) -> str:
    """Without what templates add, as in "Answer 1 - max 75 characters" and "Correct answer(s)"."""
    text = re.sub(r"\((\w)\)", r"\1", title[:_MAX_NAME_LENGTH].strip()).casefold()
    text = re.split(r"(?<=\S)\s*[(\[]|\s[-–]\s(?=\w+ )", text)[0].replace("#", "no").replace("°", "o")
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", re.sub(r"no(?=\s*\d)", "", text)))


@lru_cache(maxsize=4096)
def _ranks(name: str) -> dict[str, int]:
    if len(name) > 40:
        return {}
    return {
        role: rank
        for role, patterns in _NAMES.items()
        for rank, pattern in reversed(list(enumerate(patterns)))
        if re.fullmatch(pattern, name)
    }


def _series(names: Sequence[str], taken: set[int]) -> dict[str, list[Labelled]]:
    series: dict[str, list[Labelled]] = {role: [] for role in _SERIES}
    for at, name in enumerate(names):
        for role, pattern in _SERIES.items():
            if at not in taken and (found := re.fullmatch(pattern.replace("#", _LABEL), name)):
                series[role].append(Labelled(at, next(filter(None, found.groups()), "")))
                break
    series["option"].sort(key=lambda each: each.label.zfill(2))
    return series


def _settle(names: Sequence[str], single: dict[str, int], series: dict[str, list[Labelled]]) -> None:
    """Roles that depend on the other columns."""
    if "prompt" not in single and {"term", "definition"} <= single.keys():
        single["prompt"], single["key"] = single.pop("definition"), single["term"]
    elif "key" not in single and "definition" in single:
        single["key"] = single.pop("definition")
    elif "prompt" not in single and "term" in single and "key" in single:
        single["prompt"] = single.pop("term")
    if single.get("term") != single.get("key"):
        single.pop("term", None)
    single.pop("definition", None)
    if len(series["option"]) == 1:
        # "Q" and "A".
        only = series["option"].pop()
        if only.label in ("a", "1"):
            single.setdefault("key", only.column)
    spare = [
        at for at, name in enumerate(names) if re.fullmatch(f"{_EITHER}(?:text)?", name) and at not in single.values()
    ]
    if not series["option"] and not series["wrong"] and spare:
        single.setdefault("options", spare[0])
    if "options" in single and not series["option"]:
        # One name repeated, or merged over several columns.
        first = last = single["options"]
        while last + 1 < len(names) and names[last + 1] in ("", names[first]):
            last += 1
        if last > first and (any(names[last:]) or not names[-1]):
            series["option"] = [Labelled(at, "") for at in range(single.pop("options"), last + 1)]
    elif series["option"]:
        single.pop("options", None)
