"""An instructor's own files, and the course that is imported from them."""

from tutor_core.course import load_course
from tutor_core.importers import import_course


def agree(update):
    return ()


def take_source(update):
    return update.having("conflict")


def contents(folder, hidden=True):
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in found.items() if hidden or not name.startswith(".")}


def write_bank(file, categories):
    """`categories` gives each category's questions as (name, prompt, answer)."""
    file.parent.mkdir(parents=True, exist_ok=True)
    lines = []
    for category, questions in categories.items():
        lines.append(f"$CATEGORY: {category}")
        lines += [f"{f'::{name}::' if name else ''}{prompt} {{={answer}}}" for name, prompt, answer in questions]
    file.write_text("\n\n".join(lines) + "\n")
    return file


class Importing:
    def __init__(self, out, *sources):
        self.out, self.sources = out, sources
        import_course(sources, out)

    def again(self, *sources, consent=agree, **options):
        """What was done, as "action name"."""
        self.update = import_course(sources or self.sources, self.out, consent=consent, **options).update
        return sorted(f"{each.action} {each.name}" for each in self.update.differences)

    @property
    def course(self):
        return load_course(self.out)

    @property
    def ids(self):
        """Each question's id, by its answer."""
        return {question.answer[0]: question.id for question in self.course.questions.values()}

    def file(self, ending):
        (found,) = (self.out / "topics").glob(f"*{ending}")
        return found
