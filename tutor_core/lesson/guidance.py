"""What a course's instructor has given the tutor to say."""

from tutor_core.values import Value

DEFAULT_POINTER = (
    "It sounds as if things may be very hard right now, and I'm glad you said something. You matter more than any "
    "lesson. I'm only a program, so please talk to a person today: someone you trust, a counsellor or a doctor.\n\n"
    "If you or someone else may be in danger now, call your local emergency number. In the US or Canada you can call "
    "or text 988 at any hour, and in the UK or Ireland you can call Samaritans on 116 123. For other countries, see "
    "https://findahelpline.com"
)


class SavedAnswer(Value):
    id: str
    wording: str
    text: str
    author: str
    times_given: int = 0


class Guidance:
    """Of a course whose instructor has set nothing."""

    def answer_to(self, question: str) -> SavedAnswer | None:
        return None

    def pointer_to_help(self) -> str:
        return DEFAULT_POINTER
