"""What the chat apps say of their own."""

from bot.gateway.pipeline import MAX_TEXT_LENGTH
from tutor_core.chats.arrivals import MOST_WAITING, Kind
from tutor_core.chats.marks import WRONG_CODE_LIFE
from tutor_core.lesson.wording import counted

# Name, and what it does.
COMMANDS = {
    "start": "Pick up where you left off",
    "topics": "See every topic, and choose one",
    "progress": "See how far you are",
    "courses": "Switch course, or join another",
    "link": "Carry on in a browser or another app",
    "unlink": "Disconnect this chat from the course",
    "help": "What you can do here",
}

UNREAD: dict[Kind, str] = {
    "attachment": "I can only read typed messages, not pictures, files, stickers or voice. Nothing was marked.",
    "edit": "I don't read edits, so that changes nothing. Send a new message if you want to try again.",
    "too_long": f"That's too long for me, so I haven't read it. The most is {MAX_TEXT_LENGTH:,} characters.",
    "too_many": f"That's too many at once. I've answered the first {MOST_WAITING}, and left out what came after them.",
}
MENTIONED = "You mentioned me in a channel. I answer here, where nobody else sees your work but your instructor."
NAMED = "You named me in a channel, which changes nothing in your lessons. To talk to me, write here."
WELCOME = "Hello! I'm a tutor. To join a course, send me the class link or the code that your instructor gave you."
ALREADY_A_STUDENT = (
    "If you have begun in a browser or another app, send me a code from there, and keep your progress. "
    "In the browser, it is under **Other device**."
)
WRONG_CODE = "That link or code is wrong, used or out of date. Ask for a new one."
TOO_MANY_CODES = f"That's too many wrong codes. Try again in {WRONG_CODE_LIFE.seconds // 60} minutes."
COURSE_GONE = "That course isn't being taught here just now. Your progress is kept. Ask your instructor about it."
UNKNOWN_BUTTON = "That button doesn't work any more, so I haven't used it."
USED_BUTTON = "You've used that button already, so I haven't counted it again."
OLD_BUTTON = "That button belongs to an earlier message, so I haven't used it."
OLD_QUESTION = "That button belongs to an earlier question, so I haven't used it."
OLD_REPLY = "That's a reply to an earlier question, so I haven't marked it."
TOO_EARLY = "You sent another message before this question reached you, so I haven't counted that as your answer."
NOTHING_TICKED = "Tick at least one option first, or type their letters, as in “A, C”."
KEPT = "I can't answer just now. I've kept your message and will answer as soon as I can, so don't send it again."
FAILED = "Something went wrong with that message, and I couldn't answer it. Please try again, perhaps in other words."


def too_fast(seconds: int) -> str:
    return (
        f"That's a lot of messages in one minute. I've kept your last, and will answer in {counted(seconds, 'second')}."
    )
