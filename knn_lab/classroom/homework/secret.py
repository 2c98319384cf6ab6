"""What makes an instructor's homework and exams their own. Only their browser's record has it."""

import secrets

from knn_lab.classroom.homework.compute.assignment import Assignment
from knn_lab.shell import record

_ENTRY = "instructor"


def own_secret() -> str | None:
    """None while the record is on its way, since a new secret would replace the stored one."""
    if record.is_received() and not record.get(_ENTRY, ""):
        record.put(_ENTRY, secrets.token_hex(16))
    return str(record.get(_ENTRY, "")) or None


def with_own_key(assignment: Assignment) -> Assignment | None:
    """The assignment with its key, if it was made in this browser."""
    secret = record.get(_ENTRY, "")
    again = Assignment.made(assignment.items, assignment.title, assignment.seed, secret)
    return again if secret and again.set == assignment.set else None
