"""A Moodle XML file: its categories, and the parts that all its types of question share."""

from collections.abc import Callable
from dataclasses import replace

from tutor_core.importers.banks.categories import category_path
from tutor_core.importers.banks.gathering import Gathering
from tutor_core.importers.banks.introductions import Introductions
from tutor_core.importers.banks.moodle import tasks
from tutor_core.importers.banks.moodle.calculated import CalculatedQuestion
from tutor_core.importers.banks.moodle.question import Question
from tutor_core.importers.banks.wording import Wording, paragraphs, place_of
from tutor_core.importers.contents import BankQuestion, Contents
from tutor_core.importers.draft import QuestionDraft, TaskDraft
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.safe_xml import Element, damage, read_records, root_tag, text_of
from tutor_core.importers.sources import SourceFile, Unreadable

_READERS: dict[str, Callable[[Question], TaskDraft]] = {
    "multichoice": tasks.choice,
    "multichoiceset": tasks.several_choices,
    "oumultiresponse": tasks.several_choices,
    "truefalse": tasks.true_false,
    "shortanswer": tasks.short_answer,
    "numerical": tasks.numerical,
    "matching": tasks.matching,
    "match": tasks.matching,
    "ddmatch": tasks.matching,
    "ordering": tasks.ordering,
    "cloze": tasks.cloze,
    "multianswer": tasks.cloze,
    "gapselect": tasks.missing_words,
    "ddwtos": tasks.missing_words,
}
_CALCULATED = ("calculated", "calculatedsimple", "calculatedmulti")
_NOT_TAUGHT = {
    "essay": "it is an essay, which the tutor cannot mark",
    "ddimageortext": "it is answered by dragging onto a picture",
    "ddmarker": "it is answered by dragging onto a picture",
    "random": "it only draws another question of the bank",
    "randomsamatch": "it only draws other questions of the bank",
}


def recognises(source: SourceFile) -> bool:
    name, tag = root_tag(source)
    # Canvas's settings of a quiz have the same root.
    return name == "quiz" and "canvas.instructure.com" not in tag


def read(source: SourceFile, pictures: Pictures) -> Contents:
    elements = list(read_records(source, "question").iter("question"))
    if not elements:
        raise Unreadable("it holds no questions")
    gathering = Gathering(source, pictures)
    introductions = Introductions(gathering.left_out, gathering.changed)
    category: tuple[str, ...] = ()
    for element in elements:
        kind, name = element.get("type", "").strip().lower(), text_of(element.find("name"))
        if kind == "category" and not damage(element):
            category = category_path(text_of(element.find("category")))
            continue
        place = place_of(element.sourceline, name)
        with gathering.at(place) as wording:
            if kind != "description":
                introductions.meet(name, category)
            _refuse_unusable(element, kind)
            if kind == "description":
                introductions.describe(Question(element, source, pictures, wording).prompt(), place, name, category)
            else:
                draft = _draft(element, kind, source, pictures, wording)
                gathering.questions.append(introductions.introduced(BankQuestion(draft, place, category)))
    introductions.close()
    return gathering.contents()


def _refuse_unusable(element: Element, kind: str) -> None:
    if reason := damage(element) or _NOT_TAUGHT.get(kind):
        raise Unreadable(reason)
    if kind not in (*_READERS, *_CALCULATED, "description"):
        raise Unreadable(f'the tutor has no question like its type, "{kind[:40]}"' if kind else "it has no type")
    if text_of(element.find("hidden")) == "1":
        raise Unreadable("it is hidden in Moodle, as a deleted question is")


def _draft(element: Element, kind: str, source: SourceFile, pictures: Pictures, wording: Wording) -> QuestionDraft:
    if kind in _CALCULATED:
        template = CalculatedQuestion(element, source, pictures, wording)
        draft = _completed(template.task(), template)
        return replace(draft, cases=template.cases())
    question = Question(element, source, pictures, wording)
    return _completed(_READERS[kind](question), question)


def _completed(task: TaskDraft, question: Question) -> QuestionDraft:
    element = question.element
    return QuestionDraft(
        id=text_of(element.find("idnumber")) or text_of(element.find("name")),
        task=_with_combined_feedback(task, question),
        hints=tuple(filter(None, map(question.aside, element.findall("hint")))),
        solution=question.solution(),
    )


def _with_combined_feedback(task: TaskDraft, question: Question) -> TaskDraft:
    right, partly, wrong = (
        question.verdict(f"{kind}feedback") for kind in ("correct", "partiallycorrect", "incorrect")
    )
    key = task.key
    if key.type in ("multiple", "matching", "gaps") and partly not in ("", wrong):
        question.wording.remarks.append("its feedback on a partly right answer has no place in a course")
    options = tuple(
        option.but(feedback=paragraphs([option.feedback, partly])) if option.credit else option
        for option in key.options
    )
    feedback = {"if_right": paragraphs([key.if_right, right]), "if_wrong": paragraphs([key.if_wrong, wrong])}
    return replace(task, key=key.but(options=options, **feedback))
