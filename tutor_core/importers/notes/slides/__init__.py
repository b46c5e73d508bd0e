"""Slides in PowerPoint. Hidden slides may be private and stay out, as do the speaker's notes unless asked for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import pptx.slide
from pptx.package import Package
from pptx.presentation import Presentation

from tutor_core.counting import counted
from tutor_core.importers.contents import Contents
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.notes import deck
from tutor_core.importers.notes.blocks import Block, Paragraph, plain
from tutor_core.importers.notes.slides.graphics import graphics_of, related
from tutor_core.importers.notes.slides.shapes import Shape, in_reading_order, shapes_of, tag_of
from tutor_core.importers.notes.slides.text import runs_in, size_of, text_of_notes, text_of_shape
from tutor_core.importers.office import POWERPOINT
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.rich_text import Remark
from tutor_core.importers.sources import SourceFile, Unreadable

MAX_SLIDES = 3_000

_UNNAMED_SECTION = re.compile(r"(?:default|untitled) section|section \d+|standardabschnitt|section par défaut", re.I)
_MOST_TITLE_WORDS = 16
_USUAL_SIZE = (9_144_000, 6_858_000)

recognises = POWERPOINT.recognises


def read(file: SourceFile, pictures: Pictures) -> Contents:
    presentation = _opened(file)
    size = presentation.slide_width or _USUAL_SIZE[0], presentation.slide_height or _USUAL_SIZE[1]
    every = dict(enumerate(presentation.slides, start=1))
    shown = {number: slide for number, slide in every.items() if slide.element.get("show") not in ("0", "false")}
    shapes = {number: shapes_of(shown[number], *size) for number in file.track(list(shown), "Reading slides")}
    repeated = _repeated(shown, shapes)
    slides, changed = [], [] if file.with_speaker_notes else list(_about_notes(shown))
    for number in file.track(list(shown), "Writing slides"):
        remarks: list[str] = []
        own = [shape for shape in shapes[number] if _mark(shape, shown[number]) not in repeated]
        slide = _slide(number, shown[number], own, pictures, remarks.append)
        slides.append(replace(slide, notes=_notes_of(shown[number])) if file.with_speaker_notes else slide)
        changed += [LeftOut(f"slide {number}", remark) for remark in dict.fromkeys(remarks)]
    title = slides[0].opens if slides and shown[slides[0].number].slide_layout.element.get("type") != "secHead" else ""
    if title:
        slides[0] = replace(slides[0], title="", opens="")
    sections = deck.sections(list(_in_sections(slides, presentation)))
    if not any(section.text for section in sections):
        raise Unreadable("its slides have no text or pictures below their titles" if shown else "it shows no slides")
    hidden = tuple(LeftOut(f"slide {number}", "it is hidden") for number in every if number not in shown)
    return Contents(title, sections=sections, left_out=hidden, changed=tuple(changed))


def _opened(file: SourceFile) -> Presentation:
    content = POWERPOINT.checked(file)
    try:
        # `pptx.Presentation` refuses shows (.ppsx) and templates, which differ only in name.
        presentation: Presentation = Package.open(content).main_document_part.presentation
        count = len(presentation.slides)
    except (KeyError, ValueError, AttributeError, SyntaxError) as error:
        raise Unreadable("it is damaged or in Strict Open XML; save it as .pptx in PowerPoint") from error
    if count > MAX_SLIDES:
        raise Unreadable(f"it has more than the limit of {MAX_SLIDES:,} slides; split it")
    return presentation


def _notes_of(slide: pptx.slide.Slide) -> tuple[Block, ...]:
    holder = slide.notes_slide.notes_placeholder if slide.has_notes_slide else None
    return () if holder is None else tuple(text_of_notes(holder.element, slide.notes_slide.part))


def _about_notes(slides: dict[int, pptx.slide.Slide]) -> Iterator[LeftOut]:
    if count := sum(bool(_notes_of(slide)) for slide in slides.values()):
        yield LeftOut(
            "",
            f"the speaker's notes on {counted(count, 'slide')} are left out, as they may be private; "
            "--speaker-notes takes them in",
        )


def _mark(shape: Shape, slide: pptx.slide.Slide) -> tuple[object, ...] | None:
    """What a logo or a typed footer has in common from slide to slide. None for what can be neither."""
    frame, place = shape.frame, tuple(round(edge, 2) for edge in shape.frame[:2])
    if picture := related(shape.element.find(".//{*}blip"), "embed", slide.part):
        is_marginal = frame.width * frame.height < 0.1 or min(frame.width, frame.height) > 0.95
        return (picture.partname, place) if is_marginal else None
    is_footer = (frame.top > 0.85 or frame.top + frame.height < 0.08) and shape.role not in ("title", "ctrTitle")
    words = re.sub(r"\d", "", "".join(each.text or "" for each in shape.element.iter("{*}t")))
    return (words, place) if is_footer else None


def _repeated(slides: dict[int, pptx.slide.Slide], shapes: dict[int, list[Shape]]) -> set[tuple[object, ...]]:
    counts = Counter(mark for n, slide in slides.items() for mark in {_mark(shape, slide) for shape in shapes[n]})
    return {mark for mark, count in counts.items() if mark and count >= max(3, 0.5 * len(slides))}


def _slide(number: int, slide: pptx.slide.Slide, shapes: list[Shape], pictures: Pictures, remark: Remark) -> deck.Slide:
    words = {shape: plain(runs_in(shape.element.find("{*}txBody"), slide.part)) for shape in shapes}
    heading = _heading([shape for shape in shapes if words[shape]], words)
    body_style = slide.slide_layout.slide_master.element.find("{*}txStyles/{*}bodyStyle")
    contents = {
        shape: [*graphics_of(shape, slide.part, pictures, remark), *text_of_shape(shape, slide.part, body_style)]
        for shape in shapes
        if shape is not heading
    }
    blocks = [
        block for shape in in_reading_order([each for each in contents if contents[each]]) for block in contents[shape]
    ]
    if sum(tag_of(shape.element) == "cxnSp" or shape.element.find("*/{*}custGeom") is not None for shape in shapes) > 1:
        remark("a drawing keeps only its words; paste it as a picture to show it")
    title = words[heading] if heading else ""
    return deck.Slide(number, title, tuple(blocks), title if heading and _is_divider(slide, heading, blocks) else "")


def _heading(worded: list[Shape], words: dict[Shape, str]) -> Shape | None:
    """The title placeholder, or else a short text at the top, or in the largest type, that stands out."""
    if placed := [shape for shape in worded if shape.role in ("title", "ctrTitle")]:
        return placed[0]
    short = [
        each
        for each in worded
        if len(words[each].split()) <= _MOST_TITLE_WORDS and len(each.element.findall("{*}txBody/{*}p/{*}r/..")) <= 2
    ]
    for shape in sorted(short, key=lambda shape: (-size_of(shape), shape.frame.top))[:1]:
        others = [each for each in worded if each is not shape]
        is_first = all(shape.frame.top + 0.05 < each.frame.top for each in others)
        is_largest = all(size_of(shape) > size_of(each) for each in others)
        if (shape.frame.top < 0.2 and (is_first or is_largest) and not shape.role) or (
            is_largest and size_of(shape) >= 32
        ):
            return shape
    return None


def _is_divider(slide: pptx.slide.Slide, heading: Shape, blocks: Sequence[Block]) -> bool:
    if heading.role == "ctrTitle" or slide.slide_layout.element.get("type") in ("title", "secHead"):
        return True
    is_bare = len(blocks) <= 3 and all(
        isinstance(block, Paragraph) and len(plain(block.runs)) < 100 for block in blocks
    )
    return is_bare and heading.frame.top + heading.frame.height / 2 > 0.3


def _in_sections(slides: list[deck.Slide], presentation: Presentation) -> Iterator[deck.Slide]:
    """With the names of PowerPoint's own sections, where no divider gives one."""
    numbers = {each.get("id"): n for n, each in enumerate(presentation.element.iterfind("{*}sldIdLst/*"), start=1)}
    sections = presentation.element.findall(".//{*}sectionLst/{*}section")
    of_slide = {numbers.get(each.get("id")): section for section in sections for each in section.iter("{*}sldId")}
    current = None
    for slide in slides:
        section = of_slide.get(slide.number) if len(sections) > 1 and (slide.title or current is not None) else None
        name = "" if section is None or section is current else section.get("name", "").strip()
        yield slide if slide.opens or _UNNAMED_SECTION.fullmatch(name) else replace(slide, opens=name)
        current = section
