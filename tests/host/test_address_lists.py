"""A list gives the same people however it was pasted or saved."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnpost.domain.errors import Invalid
from turnpost.service.club.address_lists import MAX_BYTES, MAX_ENTRIES, Entry, decoded, read_list

ANN, BOB = "ann@example.org", "bob@example.org"


def people(text):
    return [(entry.name, entry.text) for entry in read_list(text)]


@pytest.mark.parametrize(
    "text",
    [
        f"Ann Lee <{ANN}>; Bob O'Hara <{BOB}>;",
        f'To: "Ann Lee" <{ANN}>, "Bob O\'Hara" <{BOB}>',
        f"'Ann Lee' <{ANN}<mailto:{ANN}>>; Bob O'Hara [mailto:{BOB}]",
        f"Ann Lee ({ANN}) <{ANN}>\r\nBob O'Hara ({BOB})",
        f"1. Ann Lee - {ANN}\n2. Bob O'Hara: {BOB}.",
        f"Ann Lee\t{ANN}\t1987\rBob O'Hara\t{BOB}\t1990\r",
        f"{ANN};Ann Lee\n\n;;\n{BOB};Bob O'Hara",
        f"\ufeffName,E-mail\nAnn Lee,{ANN}\nBob O'Hara, {BOB} \n,\n",
        f"sep=;\nMembers, 2027\n\nEmail address;City;Name\n{ANN};Bath;Ann Lee\n{BOB};;Bob O'Hara",
        f'Last name,First name,Notes,Email\nLee,Ann,"Two\nlines",{ANN}\nO\'Hara,Bob,,"{BOB}"',
        f"Mailing address\tMember\tEmail\n1 High St\tAnn Lee\t{ANN}\n\tBob O'Hara\t{BOB}",
        f"| Name | Email |\n| Ann Lee | {ANN} |\n| Name | Email |\n| Bob O'Hara | {BOB} |",
        f"Time,Email Address,What is your name?\n9:00,{ANN},Ann Lee\n9:30,{BOB},Bob O'Hara",
        f"Ann Lee,{ANN},@ann\nBob O'Hara,{BOB},@bob",
        f"Our email list\nAnn Lee,{ANN}\nBob O'Hara,{BOB}",
        f"Ann Lee＜ａｎｎ＠ｅｘａｍｐｌｅ．ｏｒｇ＞；Bob\xa0O'Hara <\u202a{BOB}\u200b>",
    ],
)
def test_names_and_addresses_are_found_in_any_layout(text):
    assert people(text) == [("Ann Lee", ANN), ("Bob O'Hara", BOB)]


@pytest.mark.parametrize("between", [" ", ", ", ";", "\t", "\n", "、", "，"])
def test_bare_addresses_may_be_parted_by_anything(between):
    assert people(f"{ANN}{between}{BOB}") == [("", ANN), ("", BOB)]


@pytest.mark.parametrize(
    ("text", "name", "legacy"),
    [
        ("Name;Email\r\nJürgen Müller;{}\r\n", "Jürgen Müller", "cp1252"),
        ("Name,Email\nMaë Dârö-Baçtänâ,{}\n", "Maë Dârö-Baçtänâ", "cp1252"),
        ("姓,名,メールアドレス\r\n髙橋,花子,{}\r\n", "髙橋花子", "cp932"),
        ("編號,姓名,電子郵件\r\n1,王小明,{}\r\n", "王小明", "cp950"),
    ],
)
def test_a_file_may_be_in_any_of_excels_encodings(text, name, legacy):
    for encoding in (legacy, "utf-8", "utf-8-sig", "utf-16", "utf-16-le"):
        assert people(decoded(text.format(ANN).encode(encoding))) == [(name, ANN)], encoding


def test_what_is_doubtful_is_reported_and_not_guessed():
    assert people(f"Lee, Ann <{ANN}>; Carl; Bob <{BOB}>") == [
        ("Lee, Ann", ANN),
        ("", "Carl"),
        ("Bob", BOB),
    ]
    assert people(f"Ann,Bath,{ANN}\nbob lee@example.org") == [
        ("", ANN),
        ("", "bob lee@example.org"),
    ]
    assert read_list(f'Name,Email,Notes\nAnn,{ANN},"Ask\n{BOB}"\nCy,,\nDi,Di x@example.org') == [
        Entry(2, ANN, "Ann"),
        Entry(2, BOB, "Ask", aside=True),
        Entry(4, "Cy"),
        Entry(5, "Di x@example.org"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"Name,Parent's email,Email\nAnn,{BOB},{ANN}",
        f"氏名,保護者メールアドレス,メールアドレス\nAnn,{BOB},{ANN}",
        f"Name,Email,Email (emergency)\nCy,,{BOB}\nAnn,{ANN},",
        f"Members (write to {BOB})\nName,Email,Town\nAnn,{ANN},Bath",
        f"Name,Email,Notes\nIsmail,,\nAnn,{ANN},ask {BOB}",
        f"Name,Work email,Town,Sponsor\nCy,no email,Bath,\nAnn,{ANN},Bath,{BOB}",
    ],
)
def test_somebody_elses_address_in_a_table_is_set_aside(text):
    found = [entry for entry in read_list(text) if "@" in entry.text]
    assert [(entry.name, entry.text) for entry in found if not entry.aside] == [("Ann", ANN)]
    assert [entry.text.split()[-1] for entry in found if entry.aside] == [BOB]


def test_a_word_like_a_heading_between_addresses_loses_nobody():
    assert people(f"{ANN}\nEmail\n{BOB}") == [("", ANN), ("", "Email"), ("", BOB)]


def test_a_quotation_mark_that_is_never_closed_loses_nobody():
    found = read_list(f'Name,Email\nCy,cy@example.org\n"Ann,{ANN}\nBob,{BOB}\n')
    assert {ANN, BOB} <= {entry.text for entry in found if not entry.aside}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"PK\x03\x04" + bytes(MAX_BYTES), "Save the list as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + b">\0\3\0", "Save the list as CSV"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(255)), "not text"),
        (b"", "no email address"),
        (b"a" * (MAX_BYTES + 1), "at most 256 KB"),
        (b"a@example.org\n" * (MAX_ENTRIES + 1), "at most 1000 entries"),
    ],
    ids=["xlsx", "xls", "picture", "empty", "large", "long"],
)
def test_a_file_that_will_not_do_is_refused_with_the_reason(data, reason):
    with pytest.raises(Invalid, match=reason):
        read_list(decoded(data))


_PIECES = ["Email", "Name", "姓", ANN, "@", *"\"'<>(),;\t|\r\n\0 "]


@given(st.lists(st.sampled_from(_PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(Invalid):
        for entry in read_list(text):
            assert 1 <= entry.line <= len(text.splitlines())
