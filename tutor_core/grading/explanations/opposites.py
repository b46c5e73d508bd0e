"""English words that mean each other's opposite. Embeddings place such words close together, so they need a list."""

from tutor_core.grading.explanations.sentences import stem_of

_SCALES = """
    more most greater greatest larger large largest bigger big biggest higher high highest increase rise raise grow up
      above over maximum many much longer long longest wider wide widen taller tall inflate gain exceed huge
    / less least fewer few smaller small smallest lower low lowest decrease fall drop reduce shrink down below under
      minimum little shorter short shortest narrower narrow lose tiny
    | faster fast fastest quick quicker quickly / slower slow slowest slowly
    | stronger strong strongest strengthen / weaker weak weakest weaken
    | heavier heavy heaviest / lighter lightest
    | hotter hot hottest warm warmer heat / colder cold coldest cool cooler
    | harder hard hardest / softer soft softest easier easy
    | louder loud / quieter quiet softer
    | tighter tight tighten / looser loose loosen
    | thicker thick / thinner thin
    | brighter bright light / darker dark dimmer dim
    | closer near nearer / farther further far
    | better good best / worse bad worst
    | common often frequent usually always likely / rare rarely seldom unlikely
    | before earlier early first / after later late last
    | same equal identical alike similar constant / different differ vary change
    | positive plus / negative minus
    | add sum / subtract remove
    | multiply / divide
    | left / right
    | top / bottom
    | inside within internal / outside beyond external
    | open opened / closed
    | connect join attach / separate disconnect gap
    | include contain / exclude omit ignore
    | accept / reject
    | attract / repel
    | push / pull
    | absorb / reflect release emit
    | expand / contract
    | melt / freeze
    | evaporate / condense
    | float / sink
    | wet / dry
    | full / empty
    | straight linear / curved
    | success succeed win / failure fail
    | toward towards / away
    | conductor conduct / insulator insulate
    | series / parallel
    | input import / output export
    | supply / demand
    | profit / loss
    | acid acidic / alkaline alkali
    | alive living / dead
"""
_DENYING_PREFIXES = ("un", "in", "im", "ir", "non", "dis", "a")
_SHORTEST_ROOT = 4


def _opposed_pairs() -> frozenset[tuple[str, str]]:
    scales = [[list(map(stem_of, side.split())) for side in scale.split("/")] for scale in _SCALES.split("|")]
    return frozenset((one, other) for first, second in scales for one in first for other in second)


_OPPOSED = _opposed_pairs()


def are_opposite(one: str, other: str) -> bool:
    """Of two stems."""
    if (one, other) in _OPPOSED or (other, one) in _OPPOSED:
        return True
    root, longer = (one, other) if len(one) < len(other) else (other, one)
    return len(root) >= _SHORTEST_ROOT and longer.endswith(root) and longer[: -len(root)] in _DENYING_PREFIXES
