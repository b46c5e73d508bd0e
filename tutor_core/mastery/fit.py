"""The parameters that a course is taught with: the defaults, or what was fitted to a log. All of it is plain JSON."""

from collections.abc import Callable

from pydantic import Field

from tutor_core.explanations.teaching import DEFAULT_TABLES, TeachingTables
from tutor_core.mastery.factors import Numbers
from tutor_core.mastery.layer import DEFAULT_LAYER, Layer
from tutor_core.mastery.rates import Terms
from tutor_core.style import DEFAULT_STYLE, StyleParameters
from tutor_core.values import Value

_NO_TERMS = Terms()


class Table(Value):
    """The chance of knowing a topic before it is taught, laid out as a course's own `table` is."""

    parents: tuple[str, ...]
    chances: tuple[float, ...]


class AnswerFit(Value):
    """All that goes into mastery and the chance of a right answer. What it does not name has the defaults."""

    overall: Terms = _NO_TERMS
    topics: dict[str, Terms] = Field(default_factory=dict)
    questions: dict[str, float] = Field(default_factory=dict)
    """How much easier each is than its topic's others, in log odds."""
    guess_per_ease: float = 0.0
    slip_per_ease: float = 0.0
    prior: float | None = None
    """In place of the default, for a topic that has no table here."""
    tables: dict[str, Table] = Field(default_factory=dict)
    ability_weight: float = 0.0
    """The log odds that a unit of general ability adds to knowing a topic that the student has not yet tried."""
    half_life: float = 365.0
    """The days without practice in which mastery halves."""
    layer: Layer = DEFAULT_LAYER

    def terms(self, topic: str, question: str) -> Terms:
        return self.topic_terms(topic) + self.question_terms(self.questions.get(question, 0))

    def topic_terms(self, topic: str) -> Terms:
        return self.overall + self.topics.get(topic, _NO_TERMS)

    def question_terms(self, ease: Numbers) -> Terms:
        """An easier question is easier to guess, and harder to slip on."""
        return _NO_TERMS.but(ease=ease, guess=self.guess_per_ease * ease, slip=self.slip_per_ease * ease)

    def renamed(self, topic: Callable[[str], str], question: Callable[[str], str]) -> "AnswerFit":
        return self.but(
            topics={topic(name): terms for name, terms in self.topics.items()},
            questions={question(name): ease for name, ease in self.questions.items()},
            tables={
                topic(name): each.but(parents=tuple(map(topic, each.parents))) for name, each in self.tables.items()
            },
            layer=self.layer.but(topics={topic(name): weights for name, weights in self.layer.topics.items()}),
        )


class Fit(Value):
    version: str = "defaults-2"
    answers: AnswerFit = AnswerFit()
    style: StyleParameters = DEFAULT_STYLE
    teaching: TeachingTables = DEFAULT_TABLES


DEFAULTS = Fit()
