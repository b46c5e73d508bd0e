"""The parts of a QTI 1.2 file."""

from html import escape


def material(text, kind="text/html"):
    return f'<material><mattext texttype="{kind}">{escape(text)}</mattext></material>'


def metadata(**fields):
    entries = (
        f"<qtimetadatafield><fieldlabel>{name}</fieldlabel><fieldentry>{value}</fieldentry></qtimetadatafield>"
        for name, value in fields.items()
    )
    return f"<qtimetadata>{''.join(entries)}</qtimetadata>"


def choices(*texts, ident="r", cardinality="Single", caption="", label=""):
    """Their idents are a, b, c."""
    labels = "".join(
        f'<response_label ident="{letter}" {label}>{material(text)}</response_label>'
        for letter, text in zip("abcdef", texts, strict=False)
    )
    inside = f"{material(caption) if caption else ''}<render_choice>{labels}</render_choice>"
    return f'<response_lid ident="{ident}" rcardinality="{cardinality}">{inside}</response_lid>'


def box(ident="r", kind="String"):
    inside = f'<render_fib fibtype="{kind}"><response_label ident="{ident}_ANS"/></render_fib>'
    return f'<response_str ident="{ident}">{inside}</response_str>'


def equal(value, response="r", test="varequal", attributes=""):
    return f'<{test} respident="{response}" {attributes}>{value}</{test}>'


def rule(tests, score=100, shows="", variable="SCORE", attributes=""):
    setting = "" if score is None else f'<setvar varname="{variable}" action="Add">{score}</setvar>'
    shown = f'<displayfeedback linkrefid="{shows}"/>' if shows else ""
    return f"<respcondition {attributes}><conditionvar>{tests}</conditionvar>{setting}{shown}</respcondition>"


def feedback(**texts):
    return "".join(f'<itemfeedback ident="{ident}">{material(text)}</itemfeedback>' for ident, text in texts.items())


def item(shown, *rules, after="", ident="item", **fields):
    parts = f"<presentation>{shown}</presentation><resprocessing>{''.join(rules)}</resprocessing>{after}"
    return f'<item ident="{ident}" title="Sample"><itemmetadata>{metadata(**fields)}</itemmetadata>{parts}</item>'


def document(inside):
    return f'<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">\n{inside}</questestinterop>'


def assessment(*items, ident="quiz", title="Birds"):
    section = f'<section ident="root_section">{"".join(items)}</section>'
    return document(f'<assessment ident="{ident}" title="{title}">{section}</assessment>')


def object_bank(*items, ident="bank", title="Spares"):
    return document(f'<objectbank ident="{ident}">{metadata(bank_title=title)}{"".join(items)}</objectbank>')
