"""Join links, class lists, personal links, other devices and previews."""

import csv
import sqlite3
from datetime import timedelta

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from tests.console.school import School
from tutor_core.course.faults import FileFault
from tutor_core.roster.class_list import Listed, read_class_list

STUDENTS = "/console/courses/statistics/students"
COURSE = "/api/v1/courses/statistics"


def join(school, code):
    return school.stranger().post(f"{COURSE}/students", json={"name": "New", "code": code})


def carry_on(school, code, **options):
    return school.stranger().post(f"{COURSE}/passes", json={"code": code.rpartition("pass=")[2]}, **options)


def who(school, answer):
    return school.tutor.student_with(answer.raise_for_status().json()["token"])


def upload(instructor, content):
    return instructor.post(f"{STUDENTS}/class-list", data={"csrf": instructor.csrf}, files={"file": ("a.csv", content)})


def test_a_revoked_link_admits_nobody_new_even_after_a_restart(school, instructor, tmp_path, statistics):
    first = school.tutor.join_code("statistics")
    token = join(school, first).json()["token"]
    instructor.submit(f"{STUDENTS}/links", label="Tuesday")
    instructor.submit(f"{STUDENTS}/links/{first}/revoke")
    [second] = instructor.data("courses/statistics/students")["links"]
    assert [join(school, code).status_code for code in (first, second["code"], "")] == [403, 200, 403]
    assert school.tutor.student_with(token)
    instructor.submit(f"{STUDENTS}/links/{second['code']}/revoke")
    assert School(tmp_path, [statistics]).site.join_path("statistics") is None


@pytest.mark.sqlite_only
def test_a_link_from_before_there_were_several_still_works(tmp_path, statistics):
    (tmp_path / "home").mkdir()
    with create_engine(f"sqlite:///{tmp_path}/home/tutorloop.db").begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "tutor_core.storage:migrations")
        command.upgrade(config, "0001")
    with sqlite3.connect(tmp_path / "home/tutorloop.db") as connection:
        connection.execute("INSERT INTO courses (id, join_code, access_key) VALUES ('statistics', 'old', 'key')")
    assert join(School(tmp_path, [statistics]), "old").status_code == 200


@pytest.mark.parametrize(
    "text",
    [
        "name,email\nFirst Student,a@x.test\n",
        "Autumn class\r\n\r\nE-mail;Last name;First name;Grade\r\na@x.test;Student;First;3,5\r\n;;;\r\n",
        "Vorname\tName\tE-Mail\nFirst\tStudent\ta@x.test",
        "Name,First name,Surname,Email address\nFirst Student,First,Student,a@x.test",
        '"Full Name", "Email"\n" First  Student", a@x.test\n',
        "First Student <a@x.test>\n",
        "a@x.test,First Student",
    ],
)
def test_a_class_list_is_read_as_people_write_it(text):
    assert read_class_list(text) == [Listed("First Student", "a@x.test")]


def test_canvass_rows_that_are_not_students_are_passed_over():
    text = 'Student,ID,SIS User ID,Quiz\n    Points Possible,,,10\n"Student, First",7,s1,9\n"Student, Test",8,,\n'
    assert read_class_list(text) == [Listed("Student, First", "", "7")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no students"),
        ("name,email\nOne,a@x.test\nTwo,A@x.test", "line 2 too"),
        ("name,email\nStudent, First,a@x.test", "more cells"),
        ("name,id\n,17", "A name has|a name has"),
        ("20413,One,Two", "which part"),
    ],
)
def test_an_unclear_class_list_is_refused(text, cause):
    with pytest.raises(FileFault, match=cause):
        read_class_list(text)


def test_a_class_list_gives_personal_links_and_can_be_uploaded_again(school, instructor):
    school.pupil("Первый студент")
    names = "name;email\nПервый студент;a@x.test\nВторой студент;\nВторой студент;\n=1+1;b@x.test\n"
    assert "Added 4 students" in upload(instructor, names.encode("cp1251")).text
    assert "Added 1 student," in upload(instructor, f"{names}Первый студент;c@x.test\n".encode()).text
    rows = list(csv.DictReader(instructor.get(f"{STUDENTS}/personal-links.csv").text.lstrip("\ufeff").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", *["Второй студент"] * 2, *["Первый студент"] * 2]
    phone, laptop = (who(school, carry_on(school, rows[1]["link"])) for _ in range(2))
    assert phone == laptop != who(school, carry_on(school, rows[2]["link"]))
    assert "as CSV" in upload(instructor, b"PK\3\4").text


def test_replacing_a_personal_link_signs_its_holders_out(school, instructor):
    def new_link():
        instructor.submit(f"{STUDENTS}/{pupil.id}/link")
        return instructor.data("courses/statistics/students")["students"][0]["link"]

    pupil = school.pupil()
    first = new_link()
    token = carry_on(school, first).json()["token"]
    assert school.tutor.student_with(pupil.token) == pupil.student
    second = new_link()
    assert (carry_on(school, first).status_code, school.tutor.student_with(token)) == (403, None)
    assert who(school, carry_on(school, second)) == pupil.student


def test_a_code_for_another_device_works_once_and_briefly(school):
    def new_code():
        return school.stranger().post("/api/v1/passes", headers=pupil.headers).json()["code"]

    pupil, other = school.pupil("First"), school.pupil("Second")
    code = new_code()
    answer = carry_on(school, code.lower().replace("-", " "), headers=other.headers)
    assert (who(school, answer), answer.json()["replaces"]) == (pupil.student, "Second")
    late = new_code()
    school.now += timedelta(minutes=16)
    assert [carry_on(school, each).status_code for each in (code, late, "")] == [403] * 3


def test_a_preview_is_a_new_student_who_is_not_listed(school, instructor):
    def preview():
        address = "/console/courses/statistics/settings/preview"
        sent = instructor.post(address, data={"csrf": instructor.csrf}, follow_redirects=False)
        return who(school, carry_on(school, sent.headers["location"]))

    first, second = preview(), preview()
    assert (second.is_preview, school.store.student_by_id(first.id)) == (True, None)
    assert instructor.data("courses/statistics/students")["total"] == 0


def test_every_list_has_students_in_one_order(school, instructor):
    names = ["ana 2", "Ana 10", "Ben"]
    for name in reversed(names):
        school.pupil(name)
    for page in ("students", "data"):
        assert [each["name"] for each in instructor.data(f"courses/statistics/{page}", name="n")["students"]] == names


def test_a_name_may_hold_a_zero_width_joiner():
    assert read_class_list("name\nශ්\u200dරී")[0].name == "ශ්\u200dරී"
