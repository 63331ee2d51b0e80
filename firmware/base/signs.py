"""Signs, numbers and blanks as words, since SVOX drops most signs: it reads "10²" as "102"."""

import re
import unicodedata
from functools import cache, lru_cache

from firmware.base.languages import wording
from firmware.base.numerals import is_singular, is_year, number_in_words, number_pattern, parts

_PLAIN = r"(?:[A-Za-zÀ-ÖØ-öø-ɏ\s,.?!:;'’\"«»]|(?<=\w\w)-(?=\w))*+"
_DATE_OR_TIME = (
    r"((?<!\d)\d++(?:(?:/\d+){2,}|(?:-\d+){2,}|(?:\.\d\d?){2,}\d*+(?<!\.\d{3})|(?::\d+)+))"
)
_OPERATOR = r"[+×÷*=<>≤≥≠−√^]"
_TERM = r"(?:\d|\b[a-zA-Z]\b|[π()√])"  # what a sum has beside an operator


@lru_cache(maxsize=1024)
def in_words(text: str, language: str) -> str:
    """Dates, times and names such as "R2-D2" stay as written, for the voice to read."""
    if re.fullmatch(_PLAIN, text):
        return text
    reader = _Reader(language, is_sum=bool(re.search(_OPERATOR, text)))
    stretches = re.split(_DATE_OR_TIME, text)
    stretches[::2] = map(reader.read, stretches[::2])
    words = " ".join("".join(stretches).split())
    for mark in ",.?!":  # a word that has replaced a sign brings a space
        words = words if f" {mark}" in text else words.replace(f" {mark}", mark)
    return words


class _Reader:
    def __init__(self, language: str, is_sum: bool) -> None:
        self._language, self._is_sum = language, is_sum
        self._wording = wording(language)
        self._number = number_pattern(language)

    def read(self, text: str) -> str:
        """Each step leaves digits as digits, for the next to see, until the last."""
        for step in (
            self._idioms,
            self._brackets,
            self._dashes,
            self._money,
            self._fractions,
            self._units,
            self._powers,
            self._signs,
            self._numbers,
        ):
            text = step(text)
        return text

    def _word(self, name: str) -> str:
        return f" {self._wording.words[name]} "

    def _idioms(self, text: str) -> str:
        idioms = self._wording.idioms
        idiom = rf"(?<![\w.,])(?:{_any_of(*idioms)})(?:(?<=°)|(?!\w))"
        text = re.sub(idiom, lambda it: f"{idioms[it[0]]} ", text)
        text = re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", text)
        text = re.sub(r"_+(?: _+)*|\.{4,}|…{2,}|-{3,}|\[(?: |…|\.{3})\]", self._word("blank"), text)
        text = re.sub(r"#(?=\d)", self._word("number"), text)
        text = re.sub(r"(?<=\b[A-G])#", "♯", text)
        return re.sub(r"(?<=[\d)])(?: x |x| ?\* ?)(?=[\d(])", "×", text)

    def _brackets(self, text: str) -> str:
        """Only those that change a sum. Others are an aside."""
        inside = rf"\((?=[^()]*{_TERM} ?(?:{_OPERATOR}|[-/]) ?{_TERM})([^()]*)\)"
        count = int(self._is_sum or bool(re.search(r"\) ?[/²³(]|[\d/]\(", text)))
        while count:
            text, count = re.subn(
                inside, lambda it: self._word("open") + it[1] + self._word("close"), text
            )
        return text

    def _dashes(self, text: str) -> str:
        pair = rf"(?<![\w-])({self._number})( ?[-–] ?)(?=({self._number})( ?\?)?)"
        text = re.sub(pair, lambda it: it[1] + self._between(*it.groups()), text)
        text = re.sub(r"(?<![\w.,%°)'’-])[-–](?=[.,$£€]?\d|[a-z]\b|[π√∞(½¼¾])", "−", text)
        gap, after = (" ?", _TERM) if self._is_sum else (" ", r"\d|[b-z]\b")
        return re.sub(rf"((?:{_TERM}|[²³]){gap})[-–](?={gap}(?:{after}|−))", r"\1−", text)

    def _between(self, first: str, dash: str, second: str, asked: str | None) -> str:
        """A range or a subtraction. What could also be a score is read as it is written."""
        if is_year(first) and (len(second) == 2 or second > first) and not self._is_sum:
            return self._word("to")
        low, high = (parts(each, self._language) for each in (first, second))
        if (len(low[0]), low) < (len(high[0]), high) and not (asked or self._is_sum):
            return self._word("to")
        return "−" if self._is_sum or " " in dash else self._word("dash")

    def _money(self, text: str) -> str:
        currencies = self._wording.currencies
        sign, scale = _any_of(*currencies), _any_of(*self._wording.scales)

        def amount(found: re.Match[str]) -> str:
            number, forms = found["number"], currencies[found["sign"]]
            whole, _, cents = parts(number, self._language)
            if found["scale"]:
                return f"{number}{found['scale']} {forms[-1]} "
            if len(cents) == 2 and whole.strip("0"):
                return f"{whole} {self._form(forms, whole)} {cents.lstrip('0')} "
            return f"{number} {self._form(forms, number)} "

        number = rf"(?P<number>{self._number})(?P<scale> (?:{scale})\b)?"
        text = re.sub(rf"(?P<sign>{sign}) ?{number}(?!\w)", amount, text)
        return re.sub(rf"{number} ?(?P<sign>{sign})", amount, text)

    def _fractions(self, text: str) -> str:
        def fraction(found: re.Match[str]) -> str:
            whole, top, bottom = found.groups()
            forms = self._wording.fractions.get(bottom)
            if forms and len(top) == 1 and int(top) < int(bottom):
                words = forms[0] if top == "1" else f"{top} {forms[1]}"
            else:
                words = top + self._word("over") + bottom
            if whole and (top, bottom) == ("1", "2"):
                return whole + self._word("and_a_half")
            return f"{whole}{self._word('and')}{words} " if whole else f"{words} "

        text = re.sub(r" ?([¼-¾⅐-⅞])", lambda it: " " + unicodedata.normalize("NFKC", it[1]), text)
        text = re.sub(r"(?<![\w.,])(?:(\d+) )?(\d+)[/⁄](\d+)(?![.,]?\d)", fraction, text)
        slash = rf"({_TERM}) ?[/⁄] ?(?={_TERM}|−)"
        return re.sub(slash, lambda it: it[1] + self._word("over"), text)

    def _units(self, text: str) -> str:
        units = self._wording.units
        text = text.replace("℃", "°C").replace("℉", "°F")
        text = re.sub(r"(?<=\d)( ?)[°º] ?(?=[CF]\b)", r"\1°", text)
        return re.sub(
            rf"(?<!\w)({self._number}) ?({_any_of(*units)})(?![\w'’])",
            lambda it: f"{it[1]} {self._form(units[it[2]], it[1])}",
            text,
        )

    def _powers(self, text: str) -> str:
        raised = r"[⁺⁻]?[⁰¹²³⁴-⁹ⁿˣ]+"
        text = re.sub(raised, lambda it: f"^{unicodedata.normalize('NFKC', it[0])} ", text)
        text = re.sub(r"\^ ?2(?![.,]?\d)", self._word("squared"), text)
        text = re.sub(r"\^ ?3(?![.,]?\d)", self._word("cubed"), text)
        return re.sub(r"\^ ?-", "^−", text)

    def _signs(self, text: str) -> str:
        currencies = {sign: forms[-1] for sign, forms in self._wording.currencies.items()}
        signs = {**currencies, **self._wording.signs}
        return re.sub(_any_of(*signs), lambda it: f" {signs[it[0]]} ", text)

    def _numbers(self, text: str) -> str:
        """Digits that touch a letter are part of a name or an ordinal, and a list is no decimal."""
        listed = r"(?<!\d)\d{1,2}(?:,\d{1,2}){2,}(?!\d)"
        text = re.sub(listed, lambda it: it[0].replace(",", ", "), text)
        return re.sub(
            rf"\b[^\W\d]\w*+|({self._number})(\w*)",
            lambda it: number_in_words(it[1], self._language) if it[1] and not it[2] else it[0],
            text,
        )

    def _form(self, forms: tuple[str, str], number: str) -> str:
        return forms[0 if is_singular(number, self._language) else 1]


@cache
def _any_of(*texts: str) -> str:
    """The longest first, so that "<=" is not taken for "<". With no texts, it matches nothing."""
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"
