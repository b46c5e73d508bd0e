"""Tells callouts, exercises and notes for instructors by the classes that authoring tools give them."""

import re

from tutor_core.importers.rich_text.tree import Element, classes_of, text_of

EXERCISE, SOLUTION = "Exercise", "Solution"
# These are sections of their own even without a title.
STANDING_ALONE = (EXERCISE, SOLUTION, "Example", "Key points", "Objectives", "Summary")

# The most telling first, as a challenge is often a callout too.
_LABELS = {
    **dict.fromkeys(("solution", "sol", "answer"), SOLUTION),
    **dict.fromkeys(("challenge", "exercise", "exr"), EXERCISE),
    **dict.fromkeys(("keypoints", "key-points", "key-takeaways", "takeaways"), "Key points"),
    **dict.fromkeys(("objectives", "learning-objectives"), "Objectives"),
    **dict.fromkeys(("example", "exm"), "Example"),
    **{"questions": "Questions", "prereq": "Prerequisites", "def": "Definition", "thm": "Theorem", "lem": "Lemma"},
    **{name: name.title() for name in ("definition", "theorem", "lemma", "proof", "discussion", "checklist", "hint")},
    **{name: name.title() for name in ("summary", "warning", "caution", "danger", "important", "tip", "info", "note")},
    **dict.fromkeys(("callout", "admonition", "spoiler", "testimonial"), ""),
}
# On a web page these as often name a part of the layout.
_ONLY_IN_MARKDOWN = {"answer", "questions", "discussion", "summary", "info", "important", "sol", "def"}
_TITLE_CLASSES = {"admonition-title", "callout-title", "callout-header", "markdown-alert-title", "accordion-header"}
_STAFF = r"(?:instructors?|teachers?|lecturers?|tutors?|facilitators?|trainers?|speakers?|presenters?|staff)"
_FOR_STAFF = re.compile(
    rf"(?:{_STAFF}['’]?s?[ _-]?(?:notes?|only)|teaching[ _-]notes?|notes? (?:for|to) (?:the )?{_STAFF}"
    rf"|for (?:the )?{_STAFF} only)\s*(?:$|[:(–—]|- )",
    re.IGNORECASE,
)


def label_of(element: Element) -> str | None:
    """None if it is no box."""
    if element.tag not in ("x-box", "div", "aside", "details", "blockquote", "section"):
        return None
    names = {name.removeprefix("callout-").removeprefix("markdown-alert-") for name in classes_of(element)}
    if element.tag != "x-box":
        names -= _ONLY_IN_MARKDOWN
    label = next((label for name, label in _LABELS.items() if name in names), None) if names else None
    return "" if label is None and (element.tag == "details" or element.get("data-title")) else label


def is_box_title(element: Element) -> bool:
    return element.tag == "summary" or not _TITLE_CLASSES.isdisjoint(classes_of(element))


def is_for_staff(element: Element) -> bool:
    if element.tag in ("li", "blockquote") and opens_a_staff_note(_opening_words(element)):
        return True
    # `::: notes` holds the speaker's notes of a slide.
    bare = {
        "x-box": ("instructor", "teacher", "notes"),
        "aside": ("instructor", "notes"),
        "blockquote": ("instructor",),
    }
    names = bare.get(str(element.tag), ())
    return any(name in names or addresses_staff(name) for name in classes_of(element))


def _opening_words(element: Element) -> str:
    first = element[0] if len(element) and not (element.text or "").strip() else element
    return text_of(first if first.tag in ("p", "h2", "h3") else element)


def addresses_staff(title: str) -> bool:
    """Such as "Instructor notes" or "For teachers"."""
    return bool(_FOR_STAFF.match(title) or re.fullmatch(rf"for (?:the )?{_STAFF}:?", title, re.IGNORECASE))


def opens_a_staff_note(text: str) -> bool:
    """Such as "Note to teachers: …". Running text may well say "For teachers" or "Staff only" to students."""
    found = _FOR_STAFF.match(text)
    return found is not None and "note" in found[0].lower()
