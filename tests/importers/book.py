"""Writes small CNXML books."""

from pathlib import Path

NAMESPACES = 'xmlns="http://cnx.rice.edu/cnxml" xmlns:m="http://www.w3.org/1998/Math/MathML"'
EXPLANATION = "<para>" + "Each apple in the basket is counted once and only once. " * 6 + "</para>"


def example(problem: str, solution: str, name: str = "worked") -> str:
    parts = f"<problem><para>{problem}</para></problem><solution><para>{solution}</para></solution>"
    return f'<example id="{name}"><exercise>{parts}</exercise></example>'


class BookWriter:
    """A book of one chapter, to which sections are added."""

    def __init__(self, folder: Path, title: str = "Orchard Sums 2e") -> None:
        self.folder = folder
        self._title = title
        self._slug = title.lower().replace(" ", "-")
        self._modules: list[str] = []
        self.collection = folder / "collections" / f"{self._slug}.collection.xml"

    def add(self, name: str, title: str, content: str = EXPLANATION, after: str = "", kind: str = "") -> Path:
        file = self.folder / "modules" / name / "index.cnxml"
        file.parent.mkdir(parents=True, exist_ok=True)
        parts = f"<title>{title}</title>\n<content>\n{content}\n</content>{after}"
        file.write_text(f'<document {NAMESPACES} class="{kind}">\n{parts}</document>\n', encoding="utf-8")
        self._modules.append(name)
        self._write_collection()
        return file

    def _write_collection(self) -> None:
        modules = "".join(f'<col:module document="{name}"/>' for name in self._modules)
        self.collection.parent.mkdir(exist_ok=True)
        self.collection.write_text(
            f"""<col:collection xmlns:col="http://cnx.rice.edu/collxml" xmlns:md="http://cnx.rice.edu/mdml">
            <col:metadata>
              <md:title>{self._title}</md:title><md:slug>{self._slug}</md:slug>
              <md:license url="http://creativecommons.org/licenses/by-nc-sa/4.0/">CC BY-NC-SA</md:license>
            </col:metadata>
            <col:content><col:subcollection>
              <md:title>Fruit</md:title><col:content>{modules}</col:content>
            </col:subcollection></col:content>
            </col:collection>""",
            encoding="utf-8",
        )
