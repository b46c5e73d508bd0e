import asyncio

import httpx
import pytest

from tests.capacity.test_overload import until


@pytest.fixture
def with_pages(school, monkeypatch):
    monkeypatch.setattr("bot.web.news._WATCH_EVERY_SECONDS", 0.01)

    async def run(story):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(school.app), base_url="http://tutor") as http:

            async def latest(headers, **query):
                answer = await http.get("/api/v1/news", headers=headers, params=query)
                return answer.json().get("latest", answer.status_code)

            async with asyncio.timeout(20):
                return await story(lambda headers, **query: asyncio.create_task(latest(headers, **query)))

    return lambda story: asyncio.run(run(story))


def tell(school, pupil, words="Hello."):
    return school.tutor.interject(pupil.student, "instructor", lambda turn: words and turn.say("notice", words))


@pytest.mark.both_databases
def test_pages_that_ask_together_each_get_their_own(school, with_pages):
    told, untold = school.pupil(), school.pupil()
    message = tell(school, told).message_id
    headers = [told.headers, untold.headers, {"Authorization": "Bearer wrong"}, {}, told.headers]
    assert with_pages(lambda ask: asyncio.gather(*map(ask, headers))) == [message, None, 401, 401, message]


@pytest.mark.both_databases
def test_a_page_waits_for_a_message_that_it_does_not_know(school, with_pages):
    told, untold, news = school.pupil(), school.pupil(), school.app.state.news
    first = tell(school, told).message_id

    async def story(ask):
        assert await ask(told.headers, after="") == first
        theirs, others = ask(told.headers, after=first), ask(untold.headers, after="")
        await until(lambda: len(news._waiting) == 2)
        told.do("next")
        tell(school, told, words="")
        await asyncio.sleep(0.1)
        assert not theirs.done()
        second = tell(school, told).message_id
        assert await theirs == second
        assert not others.done()
        news.close()
        assert await others is None
        assert await ask(told.headers, after=second) == second

    with_pages(story)


def test_with_no_news_the_wait_ends_by_itself(school, with_pages, monkeypatch):
    monkeypatch.setattr("bot.web.api.LONGEST_WAIT_SECONDS", 0.05)
    pupil = school.pupil()
    known = tell(school, pupil).message_id
    assert with_pages(lambda ask: ask(pupil.headers, after=known)) == known
    assert not school.app.state.news._waiting
