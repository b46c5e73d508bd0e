"""The explain marker on fresh answers to the bundled course: python -m benchmarks.explanations_statistics"""

from collections import Counter, defaultdict
from pathlib import Path

import yaml

from tutor_core.course import load_course
from tutor_core.grading import mark
from tutor_core.questions import draw

COURSE = Path(__file__).parents[1] / "data" / "courses" / "statistics"


def main() -> None:
    questions = load_course(COURSE).questions
    verdicts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, answers in yaml.safe_load(Path(__file__).with_suffix(".yml").read_text(encoding="utf-8")).items():
        problem = draw(questions[name], 0)
        bare_key = problem.key.but(accepted=problem.key.accepted[:1], mistakes=())
        for title, key in (("the course's key", problem.key), ("its first reference alone", bare_key)):
            for kind, texts in answers.items():
                verdicts[f"{title}, {kind} answers"].update(mark(key, text, problem.prompt).verdict for text in texts)
    for title, counts in verdicts.items():
        print(f"{title}: {dict(sorted(counts.items()))}")


if __name__ == "__main__":
    main()
