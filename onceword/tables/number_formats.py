"""A spreadsheet's value as its format code shows it (ECMA-376, part 1, 18.8.31).

What a spreadsheet takes from the reader's computer is English here: the decimal point, the
thousands comma and the names of months and days. Its short date is year-month-day.
"""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

Moment = datetime.date | datetime.time | datetime.timedelta
_Tokens = tuple[str, ...]

_TOKEN = re.compile(
    r'(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|(?<=s)\.0+|.'
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_PLACES = ("0", "#", "?")
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_DAY_ZERO = datetime.datetime(1899, 12, 31)
_AS_MEANT = {
    # openpyxl's codes for the computer's short date, and for accounts, where it lacks the ";".
    "mm-dd-yy": "yyyy-mm-dd",
    "m/d/yy h:mm": "yyyy-mm-dd h:mm",
    r'_("$"* #,##0.00_)_("$"* \(#,##0.00\)_("$"* "-"??_)_(@_)': "$#,##0.00;($#,##0.00);$-",
}


def shown(value: str | float | Moment, code: str) -> str:
    sections = _sections(code)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        if len(sections) < 4 and "@" not in sections[-1]:
            return value
        return "".join(value if token == "@" else _literal(token) for token in sections[-1])
    if isinstance(value, int | float):
        sign, tokens = _section_for(value, sections[:3])
        # A spreadsheet shows 15 digits at most, which hides the errors of binary fractions.
        text = " ".join(_number(Decimal(f"{abs(value):.15g}"), tokens).split())
        return sign + text if re.search("[1-9]", text) else text
    return _moment(value, sections[0])


@lru_cache(maxsize=256)
def _sections(code: str) -> tuple[_Tokens, ...]:
    """The parts of a code: for positive numbers, negative ones, zero and text."""
    sections: list[_Tokens] = [()]
    for token in _TOKEN.findall(_AS_MEANT.get(code, code) or "General"):
        if token == ";":
            sections.append(())
        else:
            sections[-1] += (token,)
    return tuple(sections)


def _section_for(value: float, sections: tuple[_Tokens, ...]) -> tuple[str, _Tokens]:
    """The section that shows a number, and the minus sign unless that section stands for it."""
    sign = "-" if value < 0 else ""
    conditions = [_CONDITION.search("".join(section)) for section in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS[condition[1]](value, float(condition[2])):
                return sign, section
        return sign, ("General",)
    own = 1 if value < 0 else 2 if value == 0 else 0
    return ("", sections[own]) if own < len(sections) else (sign, sections[0])


def _literal(token: str) -> str:
    """What a token shows if it stands for no digit. Padding and colours show nothing."""
    if currency := re.match(r"\[\$([^-\]]*)", token):
        return currency[1]
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1], "_": "", "*": "", "[": ""}.get(token[0], token)


def _number(value: Decimal, tokens: _Tokens) -> str:
    lowered = [token.lower() for token in tokens]
    if "general" in lowered or "@" in lowered:
        plain = f"{value if value == int(value) else Context(prec=10).normalize(value):f}"
        return "".join(plain if t.lower() in ("general", "@") else _literal(t) for t in tokens)
    value *= 100 ** tokens.count("%")
    for at, token in enumerate(lowered):
        if token == "/" and at and tokens[at - 1] in _PLACES:
            return _fraction(value, tokens[:at], tokens[at + 1 :])
        if token in ("e+", "e-"):
            return _scientific(value, tokens[:at], tokens[at], tokens[at + 1 :])
    return _decimal(value, tokens)


def _decimal(value: Decimal, tokens: _Tokens) -> str:
    places = [at for at, token in enumerate(tokens) if token in _PLACES]
    if not places:
        return "".join(map(_literal, tokens))
    # A comma among the digits groups them, and each one after them divides by a thousand.
    is_grouped = "," in tokens[places[0] : places[-1]]
    value /= 1000 ** tokens[places[-1] :].count(",")
    tokens = tuple(token for token in tokens if token != ",")
    point = tokens.index(".") if "." in tokens else len(tokens)
    decimals = sum(token in _PLACES for token in tokens[point:])
    rounded = _EXACT.quantize(value, Decimal(1).scaleb(-decimals))
    whole, _, part = f"{rounded:f}".partition(".")
    digits = list(whole.lstrip("0").zfill(tokens[:point].count("0")))
    for at in range(len(digits) - 4, -1, -3) if is_grouped else ():
        digits[at] += ","
    rest = iter(part.rstrip("0").ljust(tokens[point:].count("0"), "0"))
    after = (next(rest, "") if token in _PLACES else _literal(token) for token in tokens[point:])
    return _from_the_right(digits, tokens[:point]) + "".join(after)


def _from_the_right(digits: list[str], tokens: _Tokens) -> str:
    """Each place takes a digit, and the first takes all that are left."""
    texts = ["" if token in _PLACES else _literal(token) for token in tokens] + [""]
    places = [at for at, token in enumerate(tokens) if token in _PLACES] or [len(tokens)]
    for at in reversed(places[1:]):
        texts[at] = digits.pop() if digits else ""
    texts[places[0]] = "".join(digits)
    return "".join(texts)


def _fraction(value: Decimal, before: _Tokens, after: _Tokens) -> str:
    while before and before[-1] in _PLACES:
        before = before[:-1]
    below = re.split(r"[^\d#?]", "".join(after))[0]
    if below.isdecimal() and int(below):
        denominator = int(below)
    else:
        denominator = Fraction(value).limit_denominator(10 ** len(below) - 1 or 1).denominator
    whole, numerator = 0, int(_EXACT.to_integral_value(value * denominator))
    suffix = "".join(map(_literal, after[len(below) :]))
    if set(before) & set(_PLACES):
        whole, numerator = divmod(numerator, denominator)
        if not numerator:
            return (_decimal(Decimal(whole), before).strip() or "0") + suffix
    return f"{_decimal(Decimal(whole), before)}{numerator}/{denominator}{suffix}"


def _scientific(value: Decimal, before: _Tokens, mark: str, after: _Tokens) -> str:
    whole = before[: before.index(".")] if "." in before else before
    step = sum(token in _PLACES for token in whole) or 1
    power = value.adjusted() // step * step if value else 0
    sign = "-" if power < 0 else mark[1].strip("-")
    exponent = _decimal(Decimal(abs(power)), after)
    return f"{_decimal(value.scaleb(-power), before)}{mark[0]}{sign}{exponent}"


def _moment(value: Moment, tokens: _Tokens) -> str:
    if isinstance(value, datetime.timedelta):
        value = _DAY_ZERO + value
    elif isinstance(value, datetime.time):
        value = datetime.datetime.combine(_DAY_ZERO, value)
    elif not isinstance(value, datetime.datetime):
        value = datetime.datetime.combine(value, datetime.time())
    codes = [token.lower() for token in tokens]
    units = {at: unit[1] for at, c in enumerate(codes) if (unit := re.match(r"\[?([ydhms])", c))}
    if not units:
        return value.isoformat(" ").removesuffix(" 00:00:00")
    parts = _parts_of(value, has_noon="am/pm" in codes or "a/p" in codes)
    texts = [parts.get(c, _literal(token)) for c, token in zip(codes, tokens, strict=True)]
    order = "".join(units.values())
    for index, at in enumerate(units):
        # After hours or before seconds, "m" is minutes and not the month.
        if codes[at] in ("m", "mm") and (order[:index][-1:] == "h" or order[index:][:2] == "ms"):
            texts[at] = str(value.minute).zfill(len(codes[at]))
    return "".join(texts)


def _parts_of(value: datetime.datetime, *, has_noon: bool) -> dict[str, str]:
    """What each code for a part of a date or time shows."""
    hour = (value.hour % 12 or 12) if has_noon else value.hour
    numbers = {"m": value.month, "d": value.day, "h": hour, "s": value.second}
    elapsed = int((value - _DAY_ZERO).total_seconds())
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
    parts = {code: value.strftime(directive) for code, directive in names.items()}
    noon = "AM" if value.hour < 12 else "PM"
    parts |= {"y": parts["yy"], "yyy": parts["yyyy"], "mmmmm": parts["mmm"][0]}
    parts |= {"am/pm": noon, "a/p": noon[0]}
    for width in (1, 2):
        parts |= {code * width: str(number).zfill(width) for code, number in numbers.items()}
        for code, seconds in _SECONDS_IN.items():
            parts[f"[{code * width}]"] = str(elapsed // seconds).zfill(width)
    return parts | {"." + "0" * n: f".{value.microsecond:06}"[: n + 1] for n in (1, 2, 3)}
