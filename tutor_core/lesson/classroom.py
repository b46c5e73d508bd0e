"""A course made ready to teach: everything that is worked out once, at load."""

import hashlib
from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from tutor_core.course import Course, Material, Topic
from tutor_core.course.lineage import Lineage
from tutor_core.course.media import with_media_under
from tutor_core.course.terms import course_terms
from tutor_core.explanations.teaching import DEPTH_SETS, teaching_policy
from tutor_core.learner.standing import Standing
from tutor_core.learner.state import Learner
from tutor_core.lesson.moves import Move
from tutor_core.lesson.replies import Source
from tutor_core.mastery.fit import DEFAULTS, Fit
from tutor_core.mastery.items import Item, question_item
from tutor_core.mastery.model import StudentModel
from tutor_core.planning import Planner, plain_planner
from tutor_core.resources.library import Library
from tutor_core.search.course_search import CourseSearch
from tutor_core.search.topic_names import TopicNames
from tutor_core.style.words import LABELS, RESET_LABEL

START_BUTTON = "start"


def style_button(style: str) -> str:
    return f"s{style}"


def topic_button(topic: str) -> str:
    return "t" + hashlib.blake2b(topic.encode(), digest_size=6).hexdigest()


class Classroom:
    def __init__(
        self,
        course: Course,
        access_key: str,
        planner: Planner = plain_planner,
        index_folder: Path | None = None,
        earlier: Lineage | None = None,
        fit: Fit = DEFAULTS,
        clock: Callable[[], datetime] | None = None,
    ) -> None:
        self.course = course
        self._clock = clock
        self.lineage = (earlier or Lineage()).after(course)
        self.access_key = access_key
        self.planner = planner
        self._retired = self.withdrawn = frozenset[str]()
        self.adopt(fit)
        self._items: dict[str, Item] = {}
        self.topic_names = TopicNames(course)
        self.terms = course_terms(course)
        self.search = CourseSearch(course, index_folder)
        self.standing_buttons = {START_BUTTON: ("Start", Move(intent="greet"))}
        self.standing_buttons[style_button("reset")] = (RESET_LABEL, Move(intent="set_style", style="reset"))
        for style, label in LABELS.items():
            self.standing_buttons[style_button(style)] = (label, Move(intent="set_style", style=style))
        # A map that was drawn before an edit still has the buttons of earlier ids.
        for name in (*course.topics, *self.lineage.topics.renamed, *self.lineage.topics.gone):
            topic = course.topics.get(self.lineage.topics.now(name))
            label = topic.label if topic else "An earlier topic"
            self.standing_buttons[topic_button(name)] = (label, Move(intent="choose_topic", topic=name))

    def adopt(self, fit: Fit) -> None:
        """A turn that is under way may see both fits, which is harmless: its events carry what they were weighed by."""
        answers = fit.answers.renamed(self.lineage.topics.now, self.lineage.questions.now)
        for depths in DEPTH_SETS if fit.teaching != DEFAULTS.teaching else ():
            # Solved now, so that no student waits for it.
            teaching_policy(depths, fit.teaching)
        self.model, self.fit = StudentModel(self.course.topics.values(), answers), fit

    def retire(self, questions: frozenset[str]) -> None:
        """A topic that is left with nothing to ask is never due for review."""
        if questions is not self._retired:
            asked = ((name, {each.id for each in topic.practice()}) for name, topic in self.course.topics.items())
            self.withdrawn = frozenset(name for name, own in asked if own and own <= questions)
            self._retired = questions

    def now(self) -> datetime | None:
        return self._clock() if self._clock else None

    def standing(self, learner: Learner, now: datetime | None = None) -> Standing:
        """At that moment, or else by the classroom's clock."""
        model = self._unlinked_model if learner.treatment.evidence == "fuzzy" else self.model
        return Standing(self.course, model, learner, now or self.now(), self.fit.style, self.withdrawn)

    def item(self, question: str) -> Item:
        """One of the course's questions, for `Standing.chance`. A drawn problem has `problem_item`."""
        if question not in self._items:
            self._items[question] = question_item(self.course.questions[question])
        return self._items[question]

    @cached_property
    def library(self) -> Library:
        return Library(self.course, self.lineage.topics)

    @cached_property
    def _unlinked_model(self) -> StudentModel:
        alone = (topic.but(requires=(), suggests=(), table=None) for topic in self.course.topics.values())
        return StudentModel(alone, DEFAULTS.answers)

    def with_media(self, markdown: str) -> str:
        return with_media_under(f"/media/{self.access_key}", markdown)

    def source(self, topic: Topic, material: Material) -> Source:
        url = f"/read/{self.access_key}/{quote(topic.id)}#{quote(material.id)}"
        origin = f" ({material.source})" if material.source else ""
        is_untitled = material.title.casefold() in ("", topic.title.casefold())
        name = topic.title if is_untitled else f"{topic.title}: {material.title}"
        return Source(title=f"{name}{origin}", url=url)
