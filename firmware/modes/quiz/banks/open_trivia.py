"""Open Trivia DB's JSON in each of its encodings, and the lines that our own --json prints."""

import base64
import html
import json
import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote_plus

from firmware.base.refusals import Fault, Place, at_line, verbatim
from firmware.base.words import line
from firmware.modes.quiz.banks.question import Entry, Skipped, cause, entry

BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")  # "multiple" and "boolean"
_URL_ENCODED = re.compile(r"(?=.*(%[0-9A-F]{2}|[A-Za-z]\+[A-Za-z]))[\w.~*%+-]+", re.ASCII)
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # round what was pasted from a chat
_ENTITY = re.compile(r"&#?\w{1,32};")


def open_trivia_entries(text: str) -> Iterator[Entry]:
    results = _results(text)
    decoded = _decoder([each for each in results if isinstance(each, dict)])
    for number, result in enumerate(results, 1):
        place = Place(f"question {number}", line("bank.numbered", number=number))
        yield _entry(place, result, decoded)


def _decoder(results: list[dict[str, object]]) -> Callable[[str], str]:
    """A download has one encoding, which a short text alone would not show."""
    if any("wrong" in result for result in results):
        return str
    if any(result.get("type") in BASE64_TYPES for result in results):
        return lambda text: base64.b64decode(text, validate=True).decode()
    if all(_URL_ENCODED.fullmatch(str(result.get("question"))) for result in results):
        return lambda text: unquote_plus(text, errors="strict")
    return _unescaped


def _results(text: str) -> list[object]:
    if text.startswith('{"question":'):  # one on each line
        text = f"[{','.join(filter(str.strip, text.splitlines()))}]"
    try:
        response = json.loads(_FENCE.sub("", text), parse_int=str, parse_float=str, strict=False)
    except json.JSONDecodeError as error:
        raise Fault(cause("bad_json"), at_line(error.lineno)) from None
    except RecursionError:
        raise Fault(cause("bad_json")) from None
    match response:
        case {"results": [_, *_] as results}:
            return list(results)
        case {"response_code": str(code)} if code != "0":
            raise Fault(cause("error_response", code=verbatim(code[:10])))
        case {"results": []}:
            return []
        case list():  # the results alone, as people keep them when they join several downloads
            return response
    raise Fault(cause("no_results"))


def _entry(place: Place, result: object, decoded: Callable[[str], str]) -> Entry:
    if not isinstance(result, dict):
        return Skipped(place, cause("not_texts"))
    is_ours = "wrong" in result
    answer = result.get("answer" if is_ours else "correct_answer", "")
    wrong = result.get("wrong" if is_ours else "incorrect_answers", [])
    if isinstance(answer, list) and len(answer) > 1:
        return Skipped(place, cause("several_right"))
    texts = [result.get("question", ""), answer, *(wrong if isinstance(wrong, list) else [None])]
    if not all(isinstance(text, str | bool) for text in texts):
        return Skipped(place, cause("not_texts"))
    try:
        question, answer, *wrong = (decoded(str(text)) for text in texts)
    except ValueError:
        return Skipped(place, cause("encoded"))
    if decoded is _unescaped and "%20" in question and " " not in question:
        return Skipped(place, cause("encoded"))
    return entry(place, question, answer, wrong)


def _unescaped(text: str) -> str:
    """Whole entities only: html.unescape alone would make "R&regulars" into "R®ulars"."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
