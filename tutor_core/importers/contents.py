"""What a reader finds in one file: questions or notes, not yet sorted into topics."""

from dataclasses import dataclass

from tutor_core.importers.draft import LeftOut, QuestionDraft

# The reasons for leaving out what is not to be counted as a lost question.
ONLY_A_HEADING = "it is a heading, and no question"
NO_CHOICE_QUESTION = "it stands in a quiz, and is no question with options"


@dataclass(frozen=True)
class BankQuestion:
    # Its id is the one that the file gives it, or else its name there, or else empty.
    draft: QuestionDraft
    # Within the file: "line 12", "Sheet1, row 4".
    place: str
    # From the widest to the narrowest, without the exporting system's own roots.
    category: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    """A heading or slide, and the Markdown up to the next one. The text holds no headings."""

    # Plain text. Empty for what comes before the first heading.
    title: str
    text: str
    # 1 for the top headings.
    level: int = 1
    # Where it starts, in a file that has pages: "page 3", "slide 4".
    place: str = ""


@dataclass(frozen=True)
class Contents:
    # What the file calls itself, if anything.
    title: str = ""
    questions: tuple[BankQuestion, ...] = ()
    sections: tuple[Section, ...] = ()
    # Questions or pages that cannot be taught, each with its place within the file.
    left_out: tuple[LeftOut, ...] = ()
    # What was taken in with a change or a loss, such as a missing picture, likewise with its place.
    changed: tuple[LeftOut, ...] = ()


@dataclass(frozen=True)
class Document:
    # The file's, as the user knows it.
    name: str
    contents: Contents
