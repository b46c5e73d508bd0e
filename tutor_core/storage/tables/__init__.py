"""The schema. Every change to it needs a migration. Whatever is about a student is deleted with their row."""

from tutor_core.storage.tables import chat_apps, fits, host_sites
from tutor_core.storage.tables.class_view import mastery_rows, milestones, tallies, wrong_answers
from tutor_core.storage.tables.conversations import messages
from tutor_core.storage.tables.corrections import corrections, doubts, labels, recounts
from tutor_core.storage.tables.inbox import help_pointers, inbox_items, inbox_tallies, saved_answers
from tutor_core.storage.tables.instructors import instructor_tokens, instructors, teaches
from tutor_core.storage.tables.log import courses, credentials, events, metadata, plots, snapshots, students, turns
from tutor_core.storage.tables.projected import answers
from tutor_core.storage.tables.resources import choices, resource_policies
from tutor_core.storage.tables.roster import join_links, passes, roster
from tutor_core.storage.tables.several_servers import course_archives, lapsing, retrainings
from tutor_core.storage.tables.studies import participants, studies

__all__ = [
    "answers",
    "chat_apps",
    "choices",
    "corrections",
    "course_archives",
    "courses",
    "credentials",
    "doubts",
    "events",
    "fits",
    "help_pointers",
    "host_sites",
    "inbox_items",
    "inbox_tallies",
    "instructor_tokens",
    "instructors",
    "join_links",
    "labels",
    "lapsing",
    "mastery_rows",
    "messages",
    "metadata",
    "milestones",
    "participants",
    "passes",
    "plots",
    "recounts",
    "resource_policies",
    "retrainings",
    "roster",
    "saved_answers",
    "snapshots",
    "students",
    "studies",
    "tallies",
    "teaches",
    "turns",
    "wrong_answers",
]
