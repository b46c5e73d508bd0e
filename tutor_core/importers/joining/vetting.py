"""Takes the banks' questions that the tutor can ask and mark, once each, and gives them ids."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pydantic import ValidationError

from tutor_core.course.faults import FileFault
from tutor_core.course.yaml_reader import explain, read_yaml
from tutor_core.grading import key_faults, mark, typed_key
from tutor_core.importers.contents import Document
from tutor_core.importers.draft import LeftOut, Names, QuestionDraft, safe_name
from tutor_core.importers.joining.titles import title_of_file
from tutor_core.importers.progress import Track
from tutor_core.importers.question_fields import question_fields
from tutor_core.importers.yaml_text import as_yaml
from tutor_core.questions import FormulaError, Question, draw
from tutor_core.search.prose import plain

_ID_WORDS = 4
# Systems number their questions, or call them all the same, and such a name does not follow its question.
_NO_NAME = re.compile(r"\W*(?:(?:new |unnamed |untitled )?question|q|item)?\W*\d*\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    draft: QuestionDraft
    # Its category, or else the bank's title alone.
    category: tuple[str, ...]
    is_categorised: bool


def vetted(banks: Sequence[Document], taken: Iterable[str], track: Track) -> tuple[list[Entry], list[LeftOut]]:
    found = [(bank, question) for bank in banks for question in bank.contents.questions]
    entries, left_out = [], []
    first_places: dict[str, str] = {}
    for bank, question in track(found, "Checking questions"):
        place, task = f"{bank.name}, {question.place}", question.draft.task
        identity = repr((task.prompt, task.key, question.draft.cases))
        if identity in first_places:
            left_out.append(LeftOut(place, f"it repeats {first_places[identity]}"))
        elif fault := _fault(question.draft):
            left_out.append(LeftOut(place, fault))
        else:
            first_places[identity] = place
            category = question.category or (bank.contents.title or title_of_file(bank.name),)
            entries.append(Entry(replace(question.draft, file=bank.name), category, bool(question.category)))
    return _with_ids(entries, Names(taken)), left_out


def _fault(draft: QuestionDraft) -> str | None:
    """The question is read back as the course will read it, and its own key is typed in."""
    try:
        written = read_yaml(as_yaml(question_fields(replace(draft, id="trial")))).data
        question = Question.model_validate(written | {"topic": "trial"})
        problems = [draw(question, seed) for seed in range(len(draft.cases) or 1)]
    except ValidationError as error:
        return "; ".join(message for _, message in explain(error, Question))
    except (FileFault, FormulaError) as error:
        return str(error)
    for problem in problems:
        if faults := key_faults(problem.key, problem.prompt):
            return "; ".join(faults)
        if mark(problem.key, typed_key(problem.key), problem.prompt).verdict != "correct":
            return f'its own answer, "{typed_key(problem.key)[:100]}", would not be marked right'
    return None


def _with_ids(entries: Sequence[Entry], ids: Names) -> list[Entry]:
    """A question keeps the name that its bank gives it, if that is its alone."""
    names = Counter(safe_name(entry.draft.id).lower() for entry in entries)

    def wanted(draft: QuestionDraft) -> str:
        name = safe_name(draft.id).lower()
        if names[name] == 1 and name != "item" and not _NO_NAME.fullmatch(draft.id):
            return name
        key = draft.task.key
        content = repr((draft.task.prompt, sorted(option.text for option in key.options), key.accepted[:1]))
        opening = safe_name(" ".join(plain(draft.task.prompt[:200]).split()[:_ID_WORDS])[:30]).lower()
        return f"{opening}-{hashlib.blake2b(content.encode(errors='replace'), digest_size=2).hexdigest()}"

    return [replace(entry, draft=replace(entry.draft, id=ids.claim(wanted(entry.draft)))) for entry in entries]
