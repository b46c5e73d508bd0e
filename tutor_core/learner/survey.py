"""What placement makes of a student so far: which topics they can skip, and which are worth a question."""

from collections.abc import Iterable

from tutor_core.course import Topic
from tutor_core.learner.standing import Standing
from tutor_core.mastery.evidence import Evidence
from tutor_core.mastery.network import PRIOR

# Between these two beliefs a topic is still in doubt.
SURE, UNLIKELY = 0.9, 0.1
# One typed answer is this hard to guess, and so are two of four choices.
LUCK_ALLOWED = 1 / 16
# No further question could settle a topic that has one or none, so it goes by what is clearly likelier.
_SURE_IF_THIN = 0.7
_MOST_MASTERY = 0.95


class Survey:
    def __init__(self, standing: Standing) -> None:
        self._standing, self._placement = standing, standing.learner.placement
        records = standing.learner.topics.items()
        self._ratios = {name: record.trace.present_ratio(PRIOR, standing.day) for name, record in records}
        self.beliefs = standing.model.placement_network.posteriors(self._ratios)
        topics = standing.course.topics.values()
        self._waiting = [t for t in topics if not (standing.is_settled(t.id) or self._needs_a_check(t.id))]
        vouched = self._vouched_for()
        self.known = [topic for topic in self._waiting if topic.id in vouched and self._is_sure_of(topic.id)]
        self._known_ids = {topic.id for topic in self.known}

    @property
    def placed(self) -> list[Topic]:
        """Those to skip if the placement ended now."""
        return self.known if self._placement.is_beyond_luck else []

    @property
    def in_doubt(self) -> list[Topic]:
        return [topic for topic in self._waiting if topic.id not in self._known_ids and self._may_be_known(topic)]

    def evidence(self, placed: Iterable[Topic]) -> tuple[Evidence, ...]:
        """Brings mastery up to the placement's belief, so that the map agrees with what the student is told."""
        aims = {topic.id: min(max(self.beliefs[topic.id], SURE), _MOST_MASTERY) for topic in placed if topic.practice()}
        return tuple(self._standing.raised_to(topic, aim) for topic, aim in aims.items())

    def _needs_a_check(self, topic: str) -> bool:
        """Placement is the lighter test, so it is no way round a check or a review that was failed."""
        record = self._standing.learner.record(topic)
        return record.reopened or record.failed_checks > 0

    def _is_sure_of(self, topic: str) -> bool:
        """Never against the topic's own answers, whatever the rest of the network says."""
        questions = self._standing.course.topics[topic].practice()
        is_thin = len(questions) < 2 and not any(question.is_template for question in questions)
        return self.beliefs[topic] >= (_SURE_IF_THIN if is_thin else SURE) and self._ratios.get(topic, 1) >= 1

    def _vouched_for(self) -> set[str]:
        """The topics with right answers of their own, and all that those require. A guessed link vouches for none."""
        topics, found = self._standing.course.topics, set()
        proved = (name for name, luck in self._placement.luck.items() if name in topics and luck <= LUCK_ALLOWED)
        waiting = [name for name in proved if self._is_sure_of(name) and not self._needs_a_check(name)]
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += topics[name].requires
        return found

    def _may_be_known(self, topic: Topic) -> bool:
        if self.beliefs[topic.id] > UNLIKELY:
            return True
        # However low the belief, no topic is taught next without a question, and a right answer earns another.
        if answers := self._placement.on(topic.id):
            return answers[-1].right
        return all(needed.id in self._known_ids for needed in self._standing.missing(topic))
