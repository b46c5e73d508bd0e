"""The equations of Word and PowerPoint (Office Math Markup Language) as LaTeX."""

import re
import unicodedata
from collections.abc import Callable

from tutor_core.importers.openstax.symbols import in_maths, in_text
from tutor_core.importers.safe_xml import Element

_FUNCTIONS = (
    "sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan log ln exp lim min max sup inf det gcd dim arg"
)
_LARGE_OPERATORS = {"∑": "sum", "∏": "prod", "∐": "coprod", "∫": "int", "∬": "iint", "∭": "iiint", "∮": "oint"}
_LARGE_OPERATORS |= {"⋃": "bigcup", "⋂": "bigcap", "⋁": "bigvee", "⋀": "bigwedge"}
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0307": "dot", "\u0308": "ddot", "\u030c": "check", "\u20d7": "vec"}
_ACCENTS |= {"\u0301": "acute", "\u0300": "grave", "\u0306": "breve", "\u20d1": "vec", "→": "vec", "~": "tilde"}
_ACCENTS |= dict.fromkeys("\u0304\u0305¯‾", "overline")
_BRACKETS = {**{sign: sign for sign in "()[]/"}, "{": r"\{", "}": r"\}", "|": r"\vert ", "‖": r"\Vert "}
_BRACKETS |= {"⌊": r"\lfloor ", "⌋": r"\rfloor ", "⌈": r"\lceil ", "⌉": r"\rceil ", "∣": r"\vert ", "∥": r"\Vert "}
_BRACKETS |= dict.fromkeys("\u27e8\u2329\u3008<", r"\langle ") | dict.fromkeys("\u27e9\u232a\u3009>", r"\rangle ")
_ALPHABETS = {"double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak"}
_ONE_SYMBOL = re.compile(r"[A-Za-z)\]]|[\d.]+|\\[A-Za-z]+ ?")
_DRAWN_LETTER = re.compile("[\U0001d400-\U0001d49b\U0001d6a8-\U0001d755ℎ]")


def latex(equation: Element) -> str:
    """Of an `oMath` element, with or without namespaces, and without dollar signs around it."""
    return _row(equation).strip()


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _row(element: Element) -> str:
    return "".join(_CONVERTERS.get(_name(child), _row)(child) for child in element if not _name(child).endswith("Pr"))


def _part(element: Element, name: str) -> str:
    return "".join(map(_row, element.iterfind(f"{{*}}{name}")))


def _setting(element: Element, name: str, usual: str = "") -> str:
    found = element.find(f"{{*}}{_name(element)}Pr/{{*}}{name}")
    return usual if found is None else next(iter(found.values()), "on")


def _run(run: Element) -> str:
    # PowerPoint writes italic letters as characters of their own.
    text = "".join(part.text or "" for part in run.iterfind("{*}t"))
    text = _DRAWN_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    if text.isspace():
        return r"\;"
    if text.strip() in _FUNCTIONS.split():
        return f"\\{text.strip()} "
    is_upright = _setting(run, "sty") == "p" and re.search(r"[^\W\d]{2}", text)
    if (
        _setting(run, "nor") not in ("", "0", "off")
        or is_upright
        or re.search(r"[^\W\d]{2} | [^\W\d]{2}|[a-z]{4}", text)
    ):
        return in_text(text)
    is_aligning = any(_name(outer) == "eqArr" for outer in run.iterancestors())
    maths = "&".join(map(in_maths, text.split("&"))) if is_aligning else in_maths(text)
    command = _ALPHABETS.get(_setting(run, "scr")) or {"b": "mathbf", "bi": "boldsymbol"}.get(_setting(run, "sty"))
    return rf"\{command}{{{maths}}}" if command and "&" not in maths else maths


def _scripted(base: str, element: Element) -> str:
    scripts = ((sign, _part(element, name)) for sign, name in (("_", "sub"), ("^", "sup")))
    return base + "".join(f"{sign}{{{script}}}" for sign, script in scripts if script)


def _scripts(element: Element) -> str:
    base = _part(element, "e")
    return _scripted(base if _ONE_SYMBOL.fullmatch(base) else f"{{{base}}}", element)


def _fraction(element: Element) -> str:
    above, below = _part(element, "num"), _part(element, "den")
    if _setting(element, "type") == "lin":
        return "/".join(side if _ONE_SYMBOL.fullmatch(side) else f"({side})" for side in (above, below))
    return rf"{{{above}\atop {below}}}" if _setting(element, "type") == "noBar" else rf"\frac{{{above}}}{{{below}}}"


def _root(element: Element) -> str:
    degree = _part(element, "deg")
    return rf"\sqrt{f'[{degree}]' if degree else ''}{{{_part(element, 'e')}}}"


def _large_operator(element: Element) -> str:
    sign = _setting(element, "chr", "∫")
    operator = f"\\{_LARGE_OPERATORS[sign]} " if sign in _LARGE_OPERATORS else in_maths(sign)
    return _scripted(operator, element) + _part(element, "e")


def _bracketed(element: Element) -> str:
    left, right = (_BRACKETS.get(_setting(element, *side), ".") for side in (("begChr", "("), ("endChr", ")")))
    inside = in_maths(_setting(element, "sepChr", "|")).join(map(_row, element.iterfind("{*}e")))
    return rf"\left{left}{inside}\right{right}"


def _limit(command: str, sign: str) -> Callable[[Element], str]:
    def convert(element: Element) -> str:
        base, limit = _part(element, "e"), _part(element, "lim")
        if base.strip("\\ ") in _FUNCTIONS.split() or base.startswith((r"\underbrace", r"\overbrace")):
            return f"{base}{sign}{{{limit}}}"
        return rf"\{command}{{{limit}}}{{{base}}}"

    return convert


def _grouped(element: Element) -> str:
    sign, inside = _setting(element, "chr", "⏟"), _part(element, "e")
    if command := {"⏟": "underbrace", "⏞": "overbrace", "→": "xrightarrow", "←": "xleftarrow"}.get(sign):
        return rf"\{command}{{{inside}}}"
    return rf"\{'overset' if _setting(element, 'pos') == 'top' else 'underset'}{{{in_maths(sign)}}}{{{inside}}}"


def _wrapped(command: str, element: Element) -> str:
    return rf"\{command}{{{_part(element, 'e')}}}"


def _lines(environment: str, lines: list[str]) -> str:
    return rf"\begin{{{environment}}}" + r" \\ ".join(lines) + rf"\end{{{environment}}}"


def _matrix(element: Element) -> str:
    return _lines("matrix", [" & ".join(map(_row, row.iterfind("{*}e"))) for row in element.iterfind("{*}mr")])


_CONVERTERS: dict[str, Callable[[Element], str]] = {
    **dict.fromkeys(("sSub", "sSup", "sSubSup"), _scripts),
    **dict.fromkeys(("del", "moveFrom"), lambda _: ""),
    "r": _run,
    "f": _fraction,
    "rad": _root,
    "nary": _large_operator,
    "d": _bracketed,
    "m": _matrix,
    "groupChr": _grouped,
    "limLow": _limit("underset", "_"),
    "limUpp": _limit("overset", "^"),
    "sPre": lambda element: _scripted("{}", element) + _part(element, "e"),
    "acc": lambda element: _wrapped(_ACCENTS.get(_setting(element, "chr"), "hat"), element),
    "bar": lambda element: _wrapped("overline" if _setting(element, "pos") == "top" else "underline", element),
    "borderBox": lambda element: _wrapped("boxed", element),
    "phant": lambda element: (
        _wrapped("phantom", element) if _setting(element, "show") in ("0", "off") else _row(element)
    ),
    "eqArr": lambda element: _lines("aligned", [_row(line) for line in element.iterfind("{*}e")]),
}
