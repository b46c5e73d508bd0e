from tutor_core.delimited import Row, rows_of


def test_blank_rows_and_a_closing_code_fence_are_no_rows():
    assert list(rows_of(["Ana,7\n", ",\n", "```\n"], 0, ",", is_spaced=True)) == [Row(1, ("Ana", "7"))]
