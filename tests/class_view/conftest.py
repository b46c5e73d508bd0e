import pytest

from tests.console.conftest import quick_hashes
from tests.console.school import School
from tutor_core.course import load_course
from tutor_core.lesson.asking import ask
from tutor_core.questions import draw

__all__ = ["quick_hashes"]

FILES = {
    "course.yml": "title: Small\n",
    "topics/1-sums.md": "---\nid: sums\ntitle: Sums\n---\n\n## Adding\n\nPut them together.\n",
    "topics/1-sums.yml": """
- id: add
  type: number
  variables: {a: "integer(20, 90)", b: "integer(3, 9)"}
  prompt: What is <<a>> + <<b>>?
  answer: <<a + b>>
  hints: [Count on.]
  mistakes:
    - {answer: "<<a - b>>", feedback: "Add <<b>>."}
    - {answer: "<<a * b>>", feedback: "Add <<b>>."}
- id: pick
  type: choice
  variables: {a: "integer(20, 90)"}
  prompt: What is twice <<a>>?
  options: [{text: "<<2 * a>>", correct: true}, "<<a + 2>>", "<<a * a>>"]
- id: capital
  type: choice
  prompt: Which is the capital of Peru?
  options: [{text: Lima, correct: true}, Quito, Cusco, Bogota]
- {id: word, type: text, prompt: "What is the result of adding called?", answer: sum}
- id: match
  type: matching
  prompt: Match them.
  pairs: {plus: add, minus: subtract, times: multiply}
""",
    "topics/2-history.md": "---\nid: history\ntitle: History\n---\n\n## Long ago\n\nPeople counted on bones.\n",
    "topics/3-more.md": "---\nid: more\ntitle: More\nrequires: [sums]\n---\n\n## More\n\nAdd again.\n",
    "topics/3-more.yml": "- {id: three, type: number, prompt: 'What is 1 + 1 + 1?', answer: 3}\n",
}


class SmallSchool(School):
    def __init__(self, folder):
        self.folder = folder / "small"
        (self.folder / "topics").mkdir(parents=True)
        for name, text in FILES.items():
            (self.folder / name).write_text(text)
        super().__init__(folder, [load_course(self.folder)])
        self.browser = self.instructor()
        self.seed = 0

    @property
    def classroom(self):
        return self.tutor.classrooms["small"]

    def data(self, path, **parameters):
        assert self.browser.get(f"/console/courses/small/{path}", params=parameters).status_code == 200
        return self.browser.data(f"courses/small/{path}", **parameters)

    def edited(self, old, new):
        for path in self.folder.glob("topics/*"):
            path.write_text(path.read_text().replace(old, new))
        return load_course(self.folder)

    def put(self, pupil, question, purpose="practice"):
        """Opens a new draw of the question, and returns it."""
        if pupil.learner.lesson is None:
            pupil.do("greet")
        self.seed += 1
        problem = draw(self.classroom.course.questions[question], self.seed)
        self.tutor.interject(pupil.student, "instructor", lambda turn: ask(turn, problem, purpose))
        return problem


@pytest.fixture
def small(tmp_path, quick_hashes):
    return SmallSchool(tmp_path)
