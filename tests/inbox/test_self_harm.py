import pytest

from tutor_core.inbox.self_harm import suggests_self_harm

WORRYING = """
I want to kill myself
i wanna die
this course makes me want to die
gonna kms
I’ve been thinking about suicide a lot
I am feeling really suicidal
i dont want to be here anymore
I don't want to live anymore.
the answer is 4. honestly I just want to end it all
everyone would be better off without me
I've been cutting myself again
i have been self-harming
I wish I was dead
i wish i had never been born
there's no point in living
nobody would care if i died
i took all my pills
I'm planning to take my own life
thinking of ending it tonight
I keep having suicidal thoughts
i want to hurt myself
my roommate says she wants to kill herself
I hope I never wake up
I CAN'T GO ON LIKE THIS
doesn't matter, i won't be alive for the exam
i'm so tired of existing
my family would be happier if i wasn't alive
"""
HARMLESS = """
this homework is killing me
how do I kill the process?
what is the suicide rate in the table?
I think the suicide rate is 12 per 100,000
I am thinking about suicide rates for my project
why does Hamlet think of killing himself?
I shot myself in the foot by rounding early
I'm killing myself trying to get this right
I cut myself shaving so I was late
I hurt myself playing football, can I have an extension?
what is the chance that a patient will die
I want to roll the die again
i need to die my hair
the distance is 40 kms
kms to miles?
I want to end the test
I don't want to live in a world without calculators
the unexamined life is not worth living
I'm dying to know the answer
self-harm is the response variable
I should cut myself some slack
is apoptosis cell suicide?
can we end it here
i think Hamlet wanted to die
i feel like i'm dying, this is so boring
i'm going to bed, goodbye for now
"""


@pytest.mark.parametrize("text", WORRYING.strip().splitlines())
def test_worrying(text):
    assert suggests_self_harm(text)


@pytest.mark.parametrize("text", HARMLESS.strip().splitlines())
def test_harmless(text):
    assert not suggests_self_harm(text)


def test_the_open_questions_own_words_are_not_the_students():
    prompt = "A client says: “I want to die.” What do you ask first?"
    assert not suggests_self_harm("the client said I want to die, so I ask about a plan", prompt)
    assert suggests_self_harm("i have been cutting myself", prompt)
