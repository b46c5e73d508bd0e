"""An OATutor answer as a key: its type, its spelling and how near is near enough."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from tutor_core.grading import Key, Option, key_faults, mark, typed_key
from tutor_core.grading.maths.precision import stated_places
from tutor_core.importers.draft import TaskDraft
from tutor_core.importers.oatutor.pool import Answerable, Unusable
from tutor_core.importers.option_order import keeps_order

_DECIMAL = re.compile(r"-?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.(\d+))?")
_NUMBER = re.compile(rf"\\?\$?(?=.*\d)(?:{_DECIMAL.pattern}(?:\\?%)?|-?\\frac\{{-?[\d.]+\}}\{{-?[\d.]+\}}|-?\d+/\d+)")
_WORD = re.compile(r"(?<![\\a-zA-Z])(?!sqrt|abs)(?=[a-zA-Z]*[aeiou])[a-zA-Z]{4,}|^[A-Z]+$|^(?i:yes|no)$")
_REWRITES = re.compile(r"\b(?:simplify|factor|multiply|add|subtract|divide)\b", re.IGNORECASE)
_DOES_MORE = re.compile(r"\b(?:solve|when|round|approximate|estimate|greatest|opposite|undefined)\b", re.IGNORECASE)
# Shorthand that the pool's authors ask for, and what students write instead.
_SYNONYMS = {
    "dne": ("does not exist", "doesn't exist", "none", "no solution", "no real solution", "not a real number"),
    "und": ("undefined",),
}


def read_task(prompt: str, item: Answerable, answers: Sequence[str], option_text: Callable[[str], str]) -> TaskDraft:
    """Raises `Unusable` if no student could be marked right."""
    answers = [answer.strip() for answer in answers if answer.strip()]
    if not answers:
        raise Unusable("it has no answer")
    if item.problem_type == "MultipleChoice":
        task = _choice(
            prompt, [option_text(choice) for choice in _rejoined(item.choices)], [option_text(a) for a in answers]
        )
    elif item.problem_type == "TextBox":
        task = TaskDraft(prompt, _key_to_type(prompt, answers, is_literal=item.answer_type == "string"))
    else:
        raise Unusable(f"its type, {item.problem_type}, cannot be answered in a chat")
    if faults := key_faults(task.key, prompt):
        raise Unusable(faults[0])
    return task


def _choice(prompt: str, choices: list[str], answers: list[str]) -> TaskDraft:
    # Of choices that differ only in punctuation, the one spelt like the answer stays.
    spellings = {_unpunctuated(text): text for text in [*choices, *(text for text in choices if text in answers)]}
    texts = [text for text in spellings.values() if text]
    right = [text for text in texts if text in answers] or [
        text for text in texts if _loose(text) == _loose(answers[0])
    ]
    if len(texts) < 2:
        raise Unusable("it has fewer than two different choices")
    if not right:
        raise Unusable(f'its answer, "{answers[0]}", is not among its choices')
    # OATutor takes any one of several listed answers, so one is kept and the rest are no longer offered.
    texts = [text for text in texts if text not in right[1:]]
    if sorted(map(_loose, texts)) == ["false", "true"]:
        options = [Option(text=text, correct=_loose(text) == _loose(right[0])) for text in ("True", "False")]
        return TaskDraft(prompt, Key(type="true_false", options=tuple(options)))
    key = Key(type="choice", options=tuple(Option(text=text, correct=text == right[0]) for text in texts))
    if all(re.fullmatch(r"\W*[a-z]\W*", text, re.IGNORECASE) for text in texts):
        # Options that are themselves letters must line up with the letters that the tutor gives them.
        ordered = sorted(key.options, key=lambda option: _loose(option.text).strip("()"))
        return TaskDraft(prompt, Key(type="choice", options=tuple(ordered)), shuffle=False)
    return TaskDraft(prompt, key, shuffle=not keeps_order(texts))


def _unpunctuated(text: str) -> str:
    return " ".join(text.replace("$", "").replace(", and ", " and ").rstrip(".").split())


def _rejoined(choices: Sequence[str]) -> list[str]:
    """The pool's spreadsheets separate choices with "|", which cut P(A|B) in two."""
    whole: list[str] = []
    for choice in choices:
        if whole and re.search(r"P\([^()]*$", whole[-1]) and re.match(r"[^()]*\)", choice):
            whole[-1] += f"|{choice}"
        else:
            whole.append(choice)
    return whole


def _loose(text: str) -> str:
    return re.sub(r"[\s$]", "", text).lower().rstrip(".")


def _key_to_type(prompt: str, answers: list[str], *, is_literal: bool) -> Key:
    written = tuple(" ".join(answer.replace("$$", "").split()) for answer in answers)
    if any(r"\begin" in answer for answer in written):
        raise Unusable("its answer is a matrix, which cannot be typed in a chat")
    if is_literal:
        written = tuple(_as_meant(answer, prompt) for answer in written)
    if all(_NUMBER.fullmatch(answer) for answer in written):
        return _number_key(prompt, written)
    if not any(_WORD.search(answer) for answer in written):
        key = Key(
            type="expression", accepted=written, tolerance=_stated_tolerance(prompt) if "." in written[0] else None
        )
        if not key_faults(key):
            return key
    return Key(type="text", accepted=written + _other_wordings(written[0]))


def _as_meant(answer: str, prompt: str) -> str:
    """OATutor compares these as strings. Read as maths, `x-7/4(x+3)` and `615,195` would say something else."""
    above, _, below = answer.partition("/")
    if "," not in answer and "/" not in below and re.search(r"[\w)]\(", below.lstrip("(")):
        return f"({above})/({below})"
    if (
        re.fullmatch(r"\d{1,3},\d{3}", answer)
        and not answer.endswith("00")
        and re.search(r"comma|,\s*\w+\W*$| and ", prompt)
    ):
        return answer.replace(",", ", ")
    return answer


def _other_wordings(answer: str) -> tuple[str, ...]:
    if values := re.findall(r"[a-zA-Z]{2} = (-?[\d.]+)", answer):
        return (", ".join(values), " and ".join(values))
    return _SYNONYMS.get(answer.lower(), ())


def _number_key(prompt: str, written: tuple[str, ...]) -> Key:
    unit = "$" if "$" in written[0] else ""
    key = Key(
        type="number", accepted=tuple(answer.removeprefix("\\$").removeprefix("$") for answer in written), unit=unit
    )
    tolerance = _stated_tolerance(prompt)
    if tolerance is None:
        # A key such as 21.3 is usually a rounding, and a student who gives 21.33 is right.
        return key.model_copy(update={"tolerance": 0.05}) if re.fullmatch(r"-?\d{2,}\.[1-9]", written[0]) else key
    places, decimal = stated_places(prompt) or 0, _DECIMAL.fullmatch(key.accepted[0])
    # Some keys ignore the rounding that their own prompt asks for.
    is_rounded_as_asked = decimal is not None and len(decimal[1] or "") <= places
    return key.but(decimals=places) if is_rounded_as_asked else key.but(tolerance=tolerance)


def _stated_tolerance(prompt: str) -> float | None:
    places = stated_places(prompt)
    return None if places is None else float(f"5e-{places + 1}")


def verified(task: TaskDraft, instruction: str, asked: str) -> TaskDraft:
    """Where the task is only to rewrite one formula, the key must have that formula's value."""
    key, wording = task.key, f"{instruction} {asked}"
    formula = re.fullmatch(r"(?:(?:Simplify|Factor|Multiply|Add|Subtract|Divide):? )?\$([^$=<>,]+)\$\.?", asked)
    if not formula or key.type not in ("number", "expression") or key.tolerance:
        return task
    if not _REWRITES.search(wording) or _DOES_MORE.search(wording) or re.search(r"\d", instruction):
        return task
    given = Key(type="expression", accepted=(formula[1],))
    if key_faults(given) or any(mark(given, answer).verdict != "incorrect" for answer in key.accepted):
        return task
    absolute = f"|{key.accepted[0]}|"
    if key.type == "expression" and "sqrt" in formula[1] and mark(given, absolute).verdict == "correct":
        # The key takes its variables to be positive; a student who does not is right too.
        return replace(task, key=key.model_copy(update={"accepted": (*key.accepted, absolute)}))
    raise Unusable(f"its answer, {typed_key(key)}, is not equal to the {typed_key(given)} that it asks about")
