"""A QTI file: its quizzes, banks and groups."""

import re

from tutor_core.importers.banks.gathering import Gathering
from tutor_core.importers.banks.introductions import Introductions
from tutor_core.importers.banks.qti.item import Item, metadata_of
from tutor_core.importers.banks.qti.package import MANIFEST, Package
from tutor_core.importers.banks.qti.tasks import is_only_text, task_of
from tutor_core.importers.banks.wording import place_of
from tutor_core.importers.contents import BankQuestion, Contents
from tutor_core.importers.draft import LeftOut, QuestionDraft
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.safe_xml import Element, damage, read_records, root_tag, text_of
from tutor_core.importers.sources import SourceFile, Unreadable

_ROOT = "questestinterop"
_LATER_VERSIONS = ("assessmentItem", "assessmentTest", "qti-assessment-item", "qti-assessment-test")
# Where Canvas files the questions that were written inside a quiz.
_UNFILED = "Unfiled Questions"
_NO_TOPIC = re.compile(
    r"(?:main|root|default|section|(?:question )?group|unnamed quiz|untitled)?[\s\d()/]*|container_section",
    re.IGNORECASE,
)


def recognises(source: SourceFile) -> bool:
    return root_tag(source)[0] in (_ROOT, *_LATER_VERSIONS) or _is_packaging(source)


def read(source: SourceFile, pictures: Pictures) -> Contents:
    if _is_packaging(source):
        return Contents()
    if root_tag(source)[0] in _LATER_VERSIONS:
        raise Unreadable("it is QTI 2 or 3; export the questions as QTI 1.2, a Common Cartridge or Moodle XML")
    root, package = read_records(source, "item", may_stay_open="resprocessing"), Package(source, pictures)
    items = list(root.iter("item"))
    quiz = root.find("assessment")
    if quiz is not None and package.has_fuller_copy(quiz.get("ident", ""), len(items)):
        return Contents()

    gathering = Gathering(source, pictures)
    introductions = Introductions(gathering.left_out, gathering.changed)
    titles = {group: _title(group) for group in root.iter("assessment", "objectbank", "section")}
    elsewhere = package.asked_in_quizzes() if _UNFILED in titles.values() else set()
    by_id = {item.get("ident", ""): item for item in items}
    passages = {item: by_id.get(_passage_id(item) or "\0") for item in items}
    passed_over = {*passages.values(), *(by_id.get(ident) for ident in elsewhere)}
    for element in (each for each in items if each not in passed_over):
        names = (titles.get(group, "") for group in reversed(list(element.iterancestors())))
        category = tuple(dict.fromkeys(name for name in names if name not in ("", _UNFILED)))
        place = place_of(element.sourceline, element.get("title", "").strip())
        with gathering.at(place) as wording:
            if reason := damage(element):
                raise Unreadable(reason)
            item = Item(element, passages[element], package.relocate, wording)
            # The items of a bank are in no order, so a text there introduces nothing.
            if quiz is not None and is_only_text(item):
                introductions.describe(item.prompt(item.stem()), place, "", category)
            else:
                introductions.meet("", category)
                gathering.questions.append(introductions.introduced(BankQuestion(_draft(item), place, category)))
    introductions.close()
    _name_missing_banks(root, package, gathering)
    return gathering.contents()


def _is_packaging(source: SourceFile) -> bool:
    name, tag = root_tag(source)
    is_manifest = name == "manifest" and source.path.name.lower() == MANIFEST
    return is_manifest or "canvas.instructure.com/xsd" in tag or source.path.name == "canvas_export.txt"


def _title(group: Element) -> str:
    title = " ".join((group.get("title") or metadata_of(group).get("bank_title", "")).split())
    # A group of a quiz draws one of several versions of a question, and is no topic.
    is_a_draw = group.tag == "section" and group.find("selection_ordering/selection/selection_number") is not None
    is_bare = group.tag == "section" or not any(character.isdigit() for character in title)
    return "" if is_a_draw or (is_bare and _NO_TOPIC.fullmatch(title)) else title


def _passage_id(item: Element) -> str:
    """New Quizzes attaches questions, or a group of them, to a passage."""
    name, group = "parent_stimulus_item_ident", item.getparent()
    return metadata_of(item).get(name) or ("" if group is None else group.get(name, ""))


def _draft(item: Item) -> QuestionDraft:
    element = item.element
    task = task_of(item)
    hints, solution = item.hints(), item.solution()
    # The first is the same in each quiz that asks the question, and in its bank.
    ids = (
        item.metadata.get("assessment_question_identifierref"),
        element.get("ident"),
        item.metadata.get("bbmd_asi_object_id"),
    )
    name = next(filter(None, ids), element.get("title", ""))
    return QuestionDraft(name, task, hints, solution, cases=item.template.cases())


def _name_missing_banks(root: Element, package: Package, gathering: Gathering) -> None:
    here = {bank.get("ident") for bank in root.iter("objectbank")}
    for reference in root.iter("sourcebank_ref", "bankentry_item"):
        bank = reference.get("sourcebank_ref") or text_of(reference)
        if bank and bank not in here and not package.has_bank(bank):
            group = next(reference.iterancestors("section"), reference)
            reason = (
                f"it draws on a question bank ({bank[:60]}) that is not in the export; a course export holds the banks"
            )
            gathering.left_out.append(LeftOut(place_of(reference.sourceline, group.get("title", "")), reason))
