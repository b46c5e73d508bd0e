"""The topic map, as a message."""

from bot.channels.buttons import press_data
from bot.channels.talk.exchange import CARRY_ON, Exchange, command_button
from tutor_core.lesson.progress import TopicProgress
from tutor_core.lesson.replies import Button
from tutor_core.lesson.wording import counted
from tutor_core.storage.records import Student
from tutor_core.vocabulary import Status

_PAGE_SIZE = 15
_STATUSES: dict[Status, str] = {
    "locked": "🔒 locked",
    "ready": "ready",
    "learning": "in progress",
    "mastered": "✅ mastered",
    "review": "🔁 due for review",
}


def show_topics(exchange: Exchange, student: Student, page: str, with_buttons: bool = True) -> None:
    """It opens at the page of the current topic. Looking at it is no turn, as on the web."""
    progress = exchange.tutor.progress(student)
    labels = {topic.id: topic.label for topic in exchange.tutor.classrooms[student.course_id].course.topics.values()}
    pages = -(-len(progress.topics) // _PAGE_SIZE)
    current = next((index for index, topic in enumerate(progress.topics) if topic.id == progress.current), 0)
    number = min(max(int(page[:6]), 1), pages) if page.isdecimal() else current // _PAGE_SIZE + 1
    shown = list(enumerate(progress.topics, 1))[(number - 1) * _PAGE_SIZE : number * _PAGE_SIZE]
    assessed = [topic for topic in progress.topics if topic.assessed]
    done = sum(topic.status in ("mastered", "review") for topic in assessed)
    mastered = f"You've mastered {done} of {counted(len(assessed), 'topic')}."
    command = "topics" if with_buttons else "progress"
    turning = (("← Earlier topics", number - 1), ("Later topics →", number + 1))
    choices = [Button(id=press_data(student.id, t.button), label=f"{n}. {labels[t.id]}") for n, t in shown]
    exchange.answer(
        f"**{exchange.title(student.course_id)}**{f' (page {number} of {pages})' * (pages > 1)}",
        mastered if assessed else "",
        "\n".join(f"{n}. {labels[t.id]}: {_state(t, progress.current, progress.goal)}" for n, t in shown),
        buttons=[
            *(choices if with_buttons else [command_button("Choose a topic", "topics", number)]),
            *(command_button(label, command, other) for label, other in turning if 1 <= other <= pages),
            CARRY_ON,
        ],
    )


def _state(topic: TopicProgress, current: str | None, goal: str | None) -> str:
    state = _STATUSES[topic.status]
    if topic.placed:
        state = "⏩ skipped by placement"
    elif topic.assessed and topic.status not in ("locked", "ready"):
        state += f", {topic.mastery:.0%}"
    elif not topic.assessed and topic.read:
        state = f"{topic.read} of {counted(topic.parts, 'part')} read"
    return state + " **(you are here)**" * (topic.id == current) + " **(your goal)**" * (topic.id == goal)
