"""How a course's formulas go out in Slack and Telegram: as Unicode, as pictures, or as the fall-back text."""

import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from bot.channels.rendering.document import Formulas, Media, Piece
from bot.channels.rendering.files import upload_of_file
from bot.channels.rendering.formula_pictures import NotDrawn, formulas_png
from bot.channels.rendering.markdown import Reader
from bot.channels.rendering.replies import posts_of
from bot.launcher.home import bundled_course
from tutor_core.course import Course, load_course
from tutor_core.course.media import media_file, with_media_under
from tutor_core.lesson.asking import answer_line, statement
from tutor_core.lesson.parts_wording import lettered
from tutor_core.lesson.replies import Button, Reply
from tutor_core.questions import draw

_MEDIA = "/media/key"


def every_reply(course: Course) -> Iterator[Reply]:
    """Each material, and one draw of each question with its options, hints, solution and answer."""
    for topic in course.topics.values():
        texts = [f"### {material.title}\n\n{material.text}" for material in topic.materials]
        for question in topic.questions:
            problem = draw(question, 0)
            options = [
                Button(id=f"1.{index}", label=with_media_under(_MEDIA, label), option=letter)
                for index, (letter, label) in enumerate(lettered(problem.key))
            ]
            asked, several = with_media_under(_MEDIA, statement(problem)), problem.key.type == "multiple"
            yield Reply(kind="question", text=asked, buttons=tuple(options), several=several)
            texts += [
                *(hint.text for hint in problem.hints),
                problem.solution,
                answer_line(problem.key, problem.prompt),
            ]
        yield from (Reply(kind="lesson", text=with_media_under(_MEDIA, text)) for text in texts if text)


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--sample", default=150, show_default=True, help="How many formulas and files of each course to draw.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="A folder for the pictures.")
def main(folders: tuple[Path, ...], sample: int, out: Path | None) -> None:
    for number, folder in enumerate(folders or [bundled_course()], 1):
        course, reader = load_course(folder), Reader()
        replies = list(every_reply(course))
        pieces: list[Piece] = [p for reply in replies for post in posts_of([reply], reader, "0") for p in post.pieces]
        total = max(reader.formulas.total(), 1)
        shares = ", ".join(f"{way} {count:,} ({count / total:.1%})" for way, count in reader.formulas.most_common())
        print(f"{folder}: {len(replies):,} replies, {reader.formulas.total():,} formulas: {shares}")

        rows = sorted({row for piece in pieces if isinstance(piece, Formulas) for row in piece.rows})
        rows, pictures, started = Random(0).sample(rows, min(sample, len(rows))), {}, time.process_time()
        for index, row in enumerate(rows):
            try:
                pictures[f"formula-{index}.png"] = formulas_png((row,))
            except NotDrawn:
                print(f"  not drawn: {row[1][:150]}")
        each = 1000 * (time.process_time() - started) / max(len(rows), 1)
        print(f"  {len(pictures)} of {len(rows)} sampled formulas drawn, in {each:.0f} ms of CPU each")

        paths = sorted({p.address.removeprefix(f"{_MEDIA}/") for p in pieces if isinstance(p, Media)})
        files = [file for path in paths if (file := media_file(course.folder, path))]
        uploads = [upload_of_file(file, 0) for file in Random(0).sample(files, min(sample, len(files)))]
        pictures |= {each.name: each.content for each in uploads if each and isinstance(each.content, bytes)}
        print(f"  {sum(map(bool, uploads))} of {len(uploads)} sampled files ready to upload")
        if out:
            (out / str(number)).mkdir(parents=True, exist_ok=True)
            for name, content in pictures.items():
                (out / str(number) / name).write_bytes(content)


if __name__ == "__main__":
    main()
