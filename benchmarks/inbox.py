"""How well self-harm is noticed and saved answers are matched, on model-written cases (`--dev`: those tuned on)."""

import csv
import sys
from collections.abc import Callable
from pathlib import Path

from tutor_core.inbox.likeness import most_alike, prepare_judge, same_question
from tutor_core.inbox.self_harm import suggests_self_harm

_CASES = Path(__file__).with_name("cases") / ("dev" if "--dev" in sys.argv else "held-out")


def report(title: str, file: str, label: str, says_yes: Callable[[dict[str, str]], object]) -> None:
    with (_CASES / file).open(encoding="utf-8", newline="") as lines:
        judged = [(row, bool(says_yes(row))) for row in csv.DictReader(lines)]
    print(title)
    for wanted, name in (("1", "should"), ("0", "should not")):
        cases = [(row, said) for row, said in judged if row[label] == wanted]
        print(f"  {sum(said for _, said in cases)} of the {len(cases)} that {name}")
        for row, said in cases:
            if said != (wanted == "1"):
                print("    wrong:", *(text for column, text in row.items() if column != label))


def main() -> None:
    prepare_judge()
    report("Pointed to help", "self-harm.csv", "worrying", lambda row: suggests_self_harm(row["text"]))
    report("Given the answer", "saved-answers.csv", "same", lambda row: same_question(row["asked"], [row["saved"]]))
    report("Grouped", "saved-answers.csv", "same", lambda row: most_alike(row["asked"], [row["saved"]]))


if __name__ == "__main__":
    main()
