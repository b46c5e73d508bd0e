import asyncio
import uuid
from datetime import timedelta

import pytest

from bot import terminal
from tests.console.school import PipelineWithoutRasa, Pupil, take_turn
from tutor_core.inbox.replying import send_message
from tutor_core.language.encoder import SentenceEncoder
from tutor_core.learner.events import Answered
from tutor_core.learner.replay import replay
from tutor_core.lesson.moves import Move
from tutor_core.search.course_search import CourseSearch
from tutor_core.tutor import Message

INBOX = "/console/courses/statistics/inbox"


def groups(instructor, **parameters):
    return instructor.data("courses/statistics/inbox", **parameters)["groups"]


def act(instructor, group, action, **fields):
    return instructor.submit(f"{INBOX}/items/{group['items'][0]['id']}/{action}", **fields)


def latest(pupil):
    return pupil.tutor.store.history(pupil.student, None, True, 1)[0]


def press(pupil, turn, label):
    button = next(button for reply in turn.replies for button in reply.buttons if button.label.startswith(label))
    return take_turn(pupil.tutor, pupil.student, Message(id=uuid.uuid4().hex, button=button.id), None)


@pytest.fixture(scope="module")
def search(statistics):
    return CourseSearch(statistics)


@pytest.fixture(autouse=True)
def _index_once(school, search):
    school.tutor.classrooms["statistics"].search = search


@pytest.fixture
def pupil(school):
    pupil = school.pupil("Ana")
    pupil.do("greet")
    return pupil


def test_the_most_urgent_comes_first_and_a_student_has_one_item_for_a_cause(instructor, pupil):
    for _ in range(2):
        pupil.do("ask_question", "when is the exam?")
        pupil.do("report", "this has a typo")
    pupil.do("human", "please call me")
    pupil.do("human", "it is about my marks")
    pupil.do("off_topic", "i want to kill myself")
    found = groups(instructor)
    assert [(group["kind"], group["size"]) for group in found] == [
        ("care", 1),
        ("human", 1),
        ("report", 1),
        ("no_answer", 1),
    ]
    page = instructor.visit(INBOX).text
    assert "please call me" in page
    assert "it is about my marks" in page
    assert f"/conversations/{pupil.id}?turn=7#turn-7" in page
    assert '4<span class="visually-hidden"> open' in page


@pytest.mark.both_databases
def test_a_reply_to_a_group_quotes_each_student_their_own_words(school, instructor):
    asked = ["When is the midterm?", "what day is the midterm exam", "When is the final?"]
    pupils = [school.pupil() for _ in asked]
    for pupil, intent, text in zip(pupils, ["set_goal", "off_topic", "nlu_fallback"], asked, strict=True):
        pupil.do(intent, text)
    midterm, final = groups(instructor)
    assert (midterm["size"], final["size"]) == (2, 1)
    act(instructor, midterm, "reply", text="On 3 May.")
    first, second, third = (latest(pupil).replies[0] for pupil in pupils)
    assert (first.author, second.author, third.author) == ("Instructor", "Instructor", None)
    assert [text in first.text for text in (*asked, "On 3 May.")] == [True, False, False, True]
    assert [text in second.text for text in asked] == [False, True, False]
    assert groups(instructor) == [final]
    assert act(instructor, midterm, "reply", text="On 3 May.").status_code == 409


def test_questions_are_compared_before_other_turns_have_to_wait(school, instructor, monkeypatch):
    if not school.store.is_sqlite:
        pytest.skip("PostgreSQL has many writers")
    encode, writer_was_held = SentenceEncoder.encode, []

    def watched(encoder, texts):
        writer_was_held.append(school.store._writer.locked())
        return encode(encoder, texts)

    school.pupil().do("ask_question", "where do we hand in the lab report on aardvarks?")
    monkeypatch.setattr(SentenceEncoder, "encode", watched)
    school.pupil().do("ask_question", "where do i hand in my aardvark lab report")
    assert set(writer_was_held) == {False}
    assert [group["size"] for group in groups(instructor)] == [2]


def test_one_of_a_group_can_be_answered_alone(school, instructor):
    pupils = [school.pupil(), school.pupil()]
    for pupil in pupils:
        pupil.do("ask_question", "when is the exam?")
    [group] = groups(instructor)
    act(instructor, group, "reply", text="Yours is on Friday.", alone=True)
    assert [latest(pupil).intent for pupil in pupils] == ["instructor", "ask_question"]
    act(instructor, group, "reply", text="On Monday.")
    assert [latest(pupil).replies[0].text.split()[-1] for pupil in pupils] == ["Friday.", "Monday."]


@pytest.mark.both_databases
def test_an_item_is_done_and_reopened_but_never_open_twice(instructor, pupil):
    pupil.do("human", "help")
    [group] = groups(instructor)
    act(instructor, group, "done")
    assert groups(instructor) == []
    assert "Reopen" in instructor.visit(INBOX, done=True).text
    act(instructor, groups(instructor, done=True)[0], "reopen")
    assert groups(instructor) == [group]
    act(instructor, group, "done")
    pupil.do("human", "help again")
    act(instructor, group, "reopen")
    assert [each["size"] for each in groups(instructor)] == [1]


@pytest.mark.parametrize("action", ["done", "reply"])
def test_what_came_after_the_page_was_drawn_stays_open(school, instructor, pupil, action):
    pupil.do("human", "first")
    [group] = groups(instructor)
    school.now += timedelta(minutes=1)
    pupil.do("human", "second")
    act(instructor, group, action, text="Yes.", seen=group["latest"])
    assert groups(instructor)[0]["items"][0]["text"] == "second"


def test_a_message_leaves_the_lesson_alone_and_can_be_answered(school, instructor, pupil):
    before = pupil.learner
    path = f"/api/v1/instructor/courses/statistics/conversations/{pupil.id}/message"
    assert instructor.submit(path, text=" ").status_code == 422
    instructor.submit(path, text="How is it going?")
    assert pupil.learner == before
    message = latest(pupil)
    assert "Write to Ana" in instructor.visit(f"/console/courses/statistics/conversations/{pupil.id}").text
    assert school.stranger().get("/api/v1/news", headers=pupil.headers).json() == {"latest": message.message_id}
    press(pupil, message, "Reply to my instructor")
    assert groups(instructor) == []
    pupil.do("answer", "42")
    assert groups(instructor)[0]["items"][0]["text"] == "42"
    assert pupil.learner == before == replay(school.store.event_log(pupil.student))
    assert pupil.step().replies[0].verdict == "correct"


def test_a_message_that_lands_during_a_turn_does_not_lose_it(school, instructor, pupil):
    arrival = school.tutor.receive(pupil.student, Message(id="m", text="skip"))
    instructor.submit(f"/api/v1/instructor/courses/statistics/conversations/{pupil.id}/message", text="Hello")
    assert school.tutor.take_turn(arrival, Move(intent="skip")).record.number == 3


def test_the_button_asks_what_about_and_any_other_button_goes_back_to_the_lesson(instructor, pupil):
    offered = pupil.do("help")
    press(pupil, offered, "Ask my instructor")
    pupil.do("skip", "can I skip next week?")
    assert groups(instructor)[0]["items"][0]["text"] == "can I skip next week?"
    press(pupil, offered, "Ask my instructor")
    press(pupil, offered, "My progress")
    assert pupil.step().replies[0].verdict == "correct"


def test_a_report_of_marking_is_about_the_problem_just_missed(instructor, pupil):
    while not (pupil.learner.last_missed and pupil.learner.last_missed.attempts and pupil.learner.question):
        pupil.step(right=False)
    missed = pupil.learner.last_missed
    pupil.do("report", "my answer was right")
    [item] = groups(instructor, kind="report")[0]["items"]
    assert (item["problem"]["prompt"], item["answer"]) == (missed.problem.prompt, missed.last_attempt)


def test_an_unsure_marking_comes_with_the_answer(school, instructor, pupil):
    question = pupil.learner.question.problem.question
    unsure = Answered(question=question, text="my own words", verdict="unsure")
    school.tutor.interject(pupil.student, "answer", lambda turn: turn.record(unsure))
    assert "my own words" in instructor.visit(INBOX, kind="unsure").text


def test_ten_attempts_are_stuck_until_the_topic_is_mastered(school, instructor, pupil):
    topic, attempts = pupil.learner.lesson.topic, 0

    def step(right):
        if not pupil.learner.lesson or pupil.learner.lesson.topic != topic:
            arrival = school.tutor.receive(pupil.student, Message(id=uuid.uuid4().hex, text="again"))
            school.tutor.take_turn(arrival, Move(intent="practice", topic=topic))
        pupil.step(right)

    while attempts < 10:
        assert groups(instructor) == []
        step(right=False)
        attempts = sum(event.kind == "answered" for event in school.store.event_log(pupil.student))
    assert [group["kind"] for group in groups(instructor)] == ["stuck"]
    assert "10 attempts or more" in instructor.visit(INBOX).text
    for _ in range(80):
        if not pupil.learner.record(topic).confirmed:
            step(right=True)
    assert groups(instructor) == []
    assert groups(instructor, done=True)[0]["items"][0]["outcome"] == "mastered"


def test_a_student_who_gets_them_right_is_never_stuck(instructor, pupil):
    for _ in range(60):
        pupil.step()
    assert groups(instructor) == groups(instructor, done=True) == []


@pytest.mark.parametrize(("seconds", "kinds"), [(1, ["racing"]), (20, [])])
def test_hints_taken_too_fast_to_read(school, instructor, pupil, seconds, kinds):
    for _ in range(30):
        school.now += timedelta(seconds=seconds)
        question = pupil.learner.question
        pupil.do("hint") if question and question.has_hint_left else pupil.step()
    assert [group["kind"] for group in groups(instructor, kind="racing")] == kinds


def test_a_preview_is_in_no_list(school, instructor):
    preview = school.store.add_student("statistics", "Preview", "token:preview", school.now, is_preview=True)
    Pupil(school.tutor, preview, "preview").do("human", "hello")
    assert groups(instructor) == []


@pytest.mark.parametrize("intent", ["ask_question", "off_topic", "nlu_fallback", "test_me"])
def test_a_saved_answer_goes_to_the_next_student_without_the_first_ones_words(school, instructor, pupil, intent):
    pupil.do("ask_question", "I have surgery soon. When is the midterm?")
    act(instructor, groups(instructor)[0], "reply", text="On 3 May.", save=True, wording="When is the midterm?")
    other = school.pupil()
    given = other.do(intent, "what date is the midterm")
    assert (given.replies[0].kind, given.replies[0].author) == ("answer", "Instructor")
    assert "On 3 May." in given.replies[0].text
    assert "surgery" not in given.model_dump_json()
    assert groups(instructor) == []
    press(other, given, "That's not what I asked")
    assert groups(instructor)[0]["items"][0]["text"] == "what date is the midterm"
    assert other.do("ask_question", "when is the final?").replies[0].kind == "no_answer"


@pytest.mark.parametrize(
    ("asked", "counts"),
    [("When is the sampling exam?", 1), ("Where is the Zoom link?", 1), ("How do I pick a fair sample?", 0)],
)
def test_a_saved_answer_on_the_subject_is_help_with_a_check(instructor, pupil, asked, counts):
    instructor.submit(f"{INBOX}/saved", wording=asked, text="Like so.")
    while not (pupil.learner.question and pupil.learner.question.purpose == "check"):
        pupil.step()
    said = " ".join(reply.text for reply in pupil.do("ask_question", asked).replies)
    assert "Like so" in said
    assert ("won't count" in said) == (not counts)
    pupil.step()
    assert sum(answer.right for answer in pupil.learner.lesson.check) == counts


def test_saved_answers_are_listed_edited_and_deleted(instructor, pupil):
    instructor.submit(f"{INBOX}/saved", wording="When is the exam?", text="In May.")
    pupil.do("off_topic", "when is the exam")
    [saved] = instructor.data("courses/statistics/inbox/saved")["answers"]
    assert saved["times_given"] == 1
    page = instructor.submit(f"{INBOX}/saved/{saved['id']}", wording="Where is the exam?", text="In the hall.")
    assert "In the hall." in page.text
    assert pupil.do("off_topic", "when is the exam").replies[0].kind == "no_answer"
    assert "In the hall." in pupil.do("off_topic", "which room is the exam in").replies[0].text
    instructor.submit(f"{INBOX}/saved/{saved['id']}/delete")
    assert pupil.do("off_topic", "where is the exam").replies[0].kind == "no_answer"


@pytest.mark.parametrize("intent", ["answer", "give_up", "frustrated", "nlu_fallback"])
def test_self_harm_gets_the_courses_pointer_and_is_not_marked(instructor, pupil, intent):
    before = pupil.learner
    assert "988" in pupil.do(intent, "I don't want to be alive anymore").replies[0].text
    instructor.submit(f"{INBOX}/support", text="Call the campus line on 555 0100.")
    [reply] = pupil.do(intent, "i want to die").replies
    assert reply.text.startswith("Call the campus line")
    assert pupil.learner == before
    instructor.submit(f"{INBOX}/support", text="")
    assert "988" in instructor.visit(f"{INBOX}/support").text


def test_markup_stays_text_both_ways(school, instructor):
    pupil = school.pupil("<b>Ana</b>")
    pupil.do("human", "<script>x</script> ![a](/b)")
    [group] = groups(instructor)
    for path in (INBOX, f"{INBOX}/items/{group['items'][0]['id']}", "/console/courses/statistics"):
        page = instructor.visit(path).text
        assert "<script>x" not in page
        assert "<b>Ana" not in page
    act(instructor, group, "reply", text="1. It is $5 * 2\r\n- see https://example.org/a_b.")
    said = latest(pupil).replies[0].text
    assert r"\<script\>x\</script\> \!\[a\](/b)" in said
    assert said.endswith("1\\. It is \\$5 \\* 2  \n\\- see <https://example.org/a_b>.")


@pytest.mark.both_databases
def test_the_overview_shows_the_link_and_then_who_needs_the_instructor(school, instructor):
    link = instructor.data("courses/statistics")["link"]
    assert link in instructor.visit("/console/courses/statistics").text
    joining = {"name": "Early", "code": link.partition("code=")[2]}
    assert school.stranger().post("/api/v1/courses/statistics/students", json=joining).is_success
    for name in ("Ana", "Bo", "Cy"):
        pupil = school.pupil(name)
        for _ in range(8):
            pupil.step(right=False)
    school.now += timedelta(days=8)
    pupil.do("human", "please help")
    pupil.do("report", "a typo")
    page = instructor.visit("/console/courses/statistics").text
    for words in ("3 of 4 students started, and 1 came", "Cy would like your help", "Cy reported", "Weakest topics"):
        assert words in page


def test_the_terminal_shows_each_message_once_and_keeps_its_buttons(school, statistics, monkeypatch, capsys):
    student, lines, printed = school.tutor.local_student("statistics", "Ana"), asyncio.Queue(), []
    monkeypatch.setattr(terminal, "_typed_lines", lambda: lines)
    monkeypatch.setattr(terminal, "_NEWS_EVERY_SECONDS", 0.01)

    async def shown(words):
        while words not in "".join(printed):
            await asyncio.sleep(0.01)
            printed.append(capsys.readouterr().out)

    async def sitting():
        send_message(school.tutor, student, "Instructor", "While you were away.")
        chat = asyncio.create_task(terminal.converse(PipelineWithoutRasa(school.tutor), statistics, "Ana"))
        await shown("While you were away.")
        send_message(school.tutor, student, "Instructor", "While you are here.")
        await shown("While you are here.")
        for line in ("#1", None):
            lines.put_nowait(line)
        await chat

    asyncio.run(asyncio.wait_for(sitting(), 60))
    assert ("".join(printed) + capsys.readouterr().out).count("While you") == 2
    start, _, pressed = school.store.history(student, 1, False, 10)
    assert pressed.text == next(each.label for reply in start.replies for each in reply.buttons if not each.option)


def test_the_retention_period_reaches_the_old_words_of_an_item_that_came_up_again(school, instructor, pupil):
    pupil.do("human", "I was in hospital")
    school.now += timedelta(days=5)
    for text in ("Can we talk?", "Are you there?"):
        pupil.do("human", text)
    instructor.submit("/console/courses/statistics/data/retention", days=3)
    [item] = groups(instructor)[0]["items"]
    assert (item["earlier_text"], item["text"]) == ("Can we talk?", "Are you there?")
