"""The hand-in code: an assignment's fingerprint, an ID and the answers. It holds no score.

It is in capitals and digits between two marks, so it survives editors that wrap or restyle it.
"""

import base64
import re
import zlib
from dataclasses import dataclass

from knn_lab.classroom.homework.compute.assignment import student_id, tidied
from knn_lab.quiz.questions.link import read_answers, write_answers
from knn_lab.quiz.questions.tasks import Response

VERSION = 1
# Answers are written as in a quiz link, with 16 signs, so that each takes half a byte.
_SIGNS, _HEX = "0123456789.-x_es", "0123456789abcdef"
_CODE = re.compile(r"KNNHW\d+-(?:(?!KNNHW\d+-)[0-9A-Z])*(?:-END)?")
_DAMAGED = "The code is cut off or changed."


@dataclass(frozen=True)
class HandIn:
    fingerprint: bytes
    student: str
    answers: tuple[Response, ...]  # empty: no answer


def write_code(hand_in: HandIn) -> str:
    signs = write_answers(hand_in.answers).replace("+", "")
    digits = (signs + "_" * (len(signs) % 2)).translate(str.maketrans(_SIGNS, _HEX))
    body = hand_in.fingerprint + hand_in.student.encode() + b"\0" + bytes.fromhex(digits)
    text = base64.b32encode(body + zlib.crc32(body).to_bytes(4)).decode().rstrip("=")
    return f"KNNHW{VERSION}-{text}-END"


def find_codes(text: str) -> list[str]:
    """All that start as a code does, whole or not."""
    return _CODE.findall(re.sub("[‐-―−]", "-", tidied(text).upper()))


def read_code(code: str) -> HandIn:
    """Takes one from `find_codes`. Raises a ValueError worded for the user."""
    if not code.startswith(f"KNNHW{VERSION}-"):
        raise ValueError("The code is from a later release of KNN Lab, or was changed.")
    _, text, *end = code.split("-")
    try:
        packed = base64.b32decode(text + "=" * (-len(text) % 8))
        body, checksum = packed[:-4], packed[-4:]
        if not end or zlib.crc32(body).to_bytes(4) != checksum:
            raise ValueError(code)
        student, _, digits = body[4:].partition(b"\0")
        signs = digits.hex().translate(str.maketrans(_HEX, _SIGNS)).removesuffix("_")
        return HandIn(body[:4], student_id(student.decode()), read_answers(signs))
    except ValueError:
        raise ValueError(_DAMAGED) from None
