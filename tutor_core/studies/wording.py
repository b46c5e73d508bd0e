"""An analysis in words, the same in the console and on the command line."""

from tutor_core.studies.ancova import ALPHA, Analysis, FTest


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _f_test(test: FTest | None) -> str:
    return f"F({test.df[0]}, {test.df[1]}) = {test.f:.3f}, {p_value(test.p)}" if test else "cannot be worked out"


def conclusion(analysis: Analysis) -> str:
    if analysis.p < ALPHA:
        return "Allowing for the pre-test, the groups differ by more than chance readily explains."
    return "The differences between the groups could be chance. That does not show that the groups are alike."


def tests(analysis: Analysis) -> dict[str, str]:
    return {
        "ANCOVA": f"{_f_test(analysis)}, partial η² = {analysis.partial_eta_squared:.3f}",
        "Equal spreads (Levene)": _f_test(analysis.levene),
        "Equal slopes": _f_test(analysis.equal_slopes),
    }
