import csv
import io

import pytest

from bot.presenter.spreadsheets import csv_bytes


def read(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", " =1"])
def test_a_name_that_would_be_a_formula_stays_text(name):
    assert read(csv_bytes(["player"], [[name]])) == [{"player": f"'{name}"}]


@pytest.mark.parametrize("name", ["Uxía", 'a "b", c', "two\nlines", "小林 🎲", "a-b"])
def test_any_other_name_comes_back_as_it_was(name):
    assert read(csv_bytes(["player"], [[name]])) == [{"player": name}]


def test_a_negative_number_stays_a_number_and_a_byte_order_mark_precedes_the_header():
    assert csv_bytes(["place", "points"], [[1, -3]]) == b"\xef\xbb\xbfplace,points\r\n1,-3\r\n"
