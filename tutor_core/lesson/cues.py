"""What the lesson knows about typed words, for Rasa to weigh when it decides what they mean."""

import re
from typing import Literal

from tutor_core.grading import AnswerFit, QuestionType, answer_fit
from tutor_core.grading.phrasing import NO_WORDS, YES_WORDS, peelings
from tutor_core.learner.state import OpenQuestion
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.filling import filling_fit
from tutor_core.lesson.moves import Awaiting
from tutor_core.values import Value

YesOrNo = Literal["affirm", "deny"]

_BEST_FIT_FIRST: tuple[AnswerFit, ...] = ("certain", "possible", "none")
_YES_OR_NO: dict[str, YesOrNo] = {**dict.fromkeys(YES_WORDS, "affirm"), **dict.fromkeys(NO_WORDS, "deny")}


class Cues(Value):
    question_type: QuestionType | None = None
    answer_fit: AnswerFit = "none"
    is_topic_name: bool = False
    mentions_topic: bool = False
    reply_to_offer: YesOrNo | None = None


def cues_for(text: str, classroom: Classroom, question: OpenQuestion | None, awaiting: Awaiting) -> Cues:
    """What the tutor asked last comes first: the words may also fit a question that is still open further up."""
    if awaiting == "confirmation" and (reply := _yes_or_no(text)):
        return Cues(reply_to_offer=reply)
    names = classroom.topic_names
    cues = Cues(is_topic_name=names.is_bare_name(text), mentions_topic=names.is_mentioned_in(text))
    if question is None or (awaiting in ("goal", "topic") and cues.is_topic_name):
        return cues
    return cues.but(question_type=question.key_in_hand.type, answer_fit=_fit(question, text))


def _yes_or_no(text: str) -> YesOrNo | None:
    meanings = {_YES_OR_NO.get(word) for word in re.findall(r"\w+", peelings(text)[-1].casefold())}
    return meanings.pop() if len(meanings) == 1 else None


def _fit(question: OpenQuestion, text: str) -> AnswerFit:
    fits = [answer_fit(key, text) for key in (question.problem.key, question.step_key) if key and not key.has_parts]
    if question.problem.key.has_parts:
        fits.append(filling_fit(question, text))
    return min(fits, key=_BEST_FIT_FIRST.index, default="none")
