"""Parsing the mathematics in a line: expressions, lists with dots, and chains of relations."""

from collections.abc import Callable
from fractions import Fraction
from itertools import takewhile
from math import ceil, floor
from typing import TypeVar

from judge.statements.math.chains import (
    DOTS,
    Group,
    chain_relations,
    each_of,
    generalised,
    is_variable,
    with_series,
)
from judge.statements.math.expressions import Expression, Name, Number, Operation, Text, Unread
from judge.statements.math.tokens import Token

_Part = TypeVar("_Part")
_END = Token("word", "")
_BRACE = Token("sign", "}", spaced=False, in_math=True)  # as in the name `x_{max}`
_CLOSERS = {"(": ")", "{": "}", "[": "]", "⌊": "⌋", "⌈": "⌉", "|": "|"}
_COMPARISONS = ("<", "<=", ">", ">=", "=", "!=", "∈")
_CONGRUENCES = ("≡", "≢")
_MODULO = ("\\mod", "\\pmod", "%", "mod")
_FRACTIONS = ("\\frac", "\\dfrac", "\\tfrac", "\\cfrac")
_FUNCTIONS = {
    **{name: name for name in ("min", "max", "gcd", "lcm")},
    **{f"\\{name}": name for name in ("min", "max", "gcd", "lcm")},
}
_LONGEST_FACTOR = 4  # tokens, as in `W_i ≤`
_DEEPEST = 12
_LONGEST_NUMBER = 400


class Parser:
    """Each method reads on from `at`, or raises Unread."""

    def __init__(self, tokens: list[Token], at: int = 0) -> None:
        self.tokens, self.at = tokens, at
        self._depth = 0
        self._in_bars = False
        self._in_relation = False

    def group(self) -> Group:
        """Expressions between commas. `a_1, a_2, …, a_n` becomes one "series"."""
        items = [self.expression()]
        commas = (",", ";") if self._depth else (",",)  # a point may be written `(x; y)`
        while self._is(*commas) or self._next.kind == "dots" or items[-1] == DOTS:
            if not (item := self._next_part(self.expression, after=self._is(*commas))):
                break
            items.append(item)
        return items if items == [DOTS] else with_series(items)

    def chain(self) -> tuple[Group, list[Expression]]:
        """What is only listed at the start, and the relations that follow it."""
        groups, signs = [self.group()], []
        if self._is(*_CONGRUENCES):
            return groups[0][:-1], [self._congruence(groups[0][-1])]
        while self._is(*_COMPARISONS):
            sign, self._in_relation = self._next.text, True
            if not (group := self._next_part(self.group, after=True)):
                break
            groups.append(group)
            signs.append(sign)
        if not signs:
            return groups[0], []
        if signs == ["="] and _lists_options(*groups):
            return [], [Operation("∈", *groups[0], Operation("tuple", *groups[1]))]
        listed: Group = []
        if not is_variable(groups[0][-1]):
            listed, groups[0] = groups[0][:-1], groups[0][-1:]
        while len(groups[0]) > 1 and isinstance(groups[0][0], Number):  # `of type 2, x ≤ 9`
            listed.append(groups[0].pop(0))
        return listed, chain_relations(groups, signs)

    def expression(self) -> Expression:
        self._depth += 1
        try:
            if self._depth > _DEEPEST:
                raise Unread
            return self._sum()
        finally:
            self._depth -= 1

    def name(self) -> Name:
        family, indices = self._next.text, []
        self.at += 1
        if self._take("_"):
            indices = self._script()
        while self._is("[") and not self._next.spaced:
            indices += self._enclosed()
        return Name(family, tuple(indices))

    @property
    def _next(self) -> Token:
        return self.tokens[self.at] if self.at < len(self.tokens) else _END

    def _is(self, *signs: str) -> bool:
        return self._next.kind == "sign" and self._next.text in signs

    def _take(self, sign: str) -> bool:
        found = self._is(sign)
        self.at += found
        return found

    def _next_part(self, parse: Callable[[], _Part], *, after: bool) -> _Part | None:
        """It comes `after` a sign, or at once. If there is none, the formula ends where it was."""
        before = self.at
        self.at += after
        try:
            return parse()
        except Unread:
            self.at = before
            return None

    def _congruence(self, left: Expression) -> Expression:
        """The rest of `a ≡ b (mod m)`."""
        is_negated = self._next.text == "≢"
        self.at += 1
        right = self._atom() if self._next.kind == "number" else self.expression()
        is_bracketed = self._take("(")
        if self._next.text not in _MODULO:
            raise Unread
        self.at += 1
        formula = Operation("=", Operation("%", left - right, self._power()), 0)
        self.at += is_bracketed and self._is(")")
        return formula.negated() if is_negated else formula

    def _sum(self) -> Expression:
        is_negative = self._take("-")
        first = total = self._product()
        if is_negative:
            first = total = Operation("-", 0, total).folded()
        while self._is("+", "-"):
            sign = self._next.text
            if not (term := self._next_part(self._product, after=True)):
                break
            if term == DOTS and self._take("+"):
                return Operation("sum", generalised(first, self._product()))
            total = Operation(sign, total, term).folded()
        return total

    def _product(self) -> Expression:
        result = self._power()
        while not isinstance(result, Text) and result != DOTS:
            sign = self._next.text if self._is("*", "/", "%") else ""
            goes_on = sign or self._is_juxtaposed() or self._is_a_share(result)
            if not (goes_on and (factor := self._next_part(self._power, after=bool(sign)))):
                break
            result = Operation(sign or "*", result, factor).folded()
        return result

    def _is_juxtaposed(self) -> bool:
        token = self._next
        if token.spaced:
            return token.in_math and self._is_spaced_factor()
        opens_bars = self._is("|") and not self._in_bars
        return token.kind == "name" or self._is("(", *_FRACTIONS) or opens_bars

    def _is_a_share(self, factor: Expression) -> bool:
        """As in `½ n`."""
        is_a_fraction = factor.value is not None and factor.value.denominator > 1
        return is_a_fraction and self._next.kind == "name" and self._next.in_math

    def _is_spaced_factor(self) -> bool:
        """As in `2 N`, `x ≤ H W` and `N (N - 1)`; but `H W` alone is two names."""
        token, before = self._next, self.tokens[self.at - 1]
        if token.kind == "name":
            coming = self.tokens[self.at : self.at + _LONGEST_FACTOR]
            is_compared = any(each.text in _COMPARISONS for each in takewhile(_is_math, coming))
            after_name = (
                (self._in_relation or is_compared) and before.kind == "name" and before.in_math
            )
            is_a_factor = before.kind == "number" and self.tokens[self.at - 2].text != "_"
            return is_a_factor or (after_name and len(token.text) == 1)
        ahead = [each.text for each in self.tokens[self.at : self.at + 5]]
        return before.in_math and ahead[::2] in (["(", "-", ")"], ["(", "+", ")"])

    def _power(self) -> Expression:
        base = self._atom()
        if not self._take("^"):
            return base
        exponent = self._script()[0]
        return Operation("^", base, exponent).folded()

    def _script(self) -> Group:
        """What follows `_` or `^`."""
        if self._is("{", "("):
            return self._enclosed()
        if self._next.kind == "name":
            self.at += 1
            return [Name(self.tokens[self.at - 1].text)]
        return [-self._atom() if self._take("-") else self._atom()]

    def _enclosed(self) -> Group:
        if not self._is(*_CLOSERS):
            raise Unread
        opener, outer = self._next.text, self._in_bars
        self.at += 1
        self._in_bars = opener == "|"
        try:
            items = self.group()
        finally:
            self._in_bars = outer
        if not self._take(_CLOSERS[opener]):
            raise Unread
        return items

    def _atom(self) -> Expression:
        token = self._next
        if (function := _FUNCTIONS.get(token.text)) and self.tokens[self.at + 1 :][:1] != [_BRACE]:
            self.at += 1
            arguments = [self._power()] if self._next.kind == "name" else self._enclosed()
            return Operation(function, *map(each_of, arguments)).folded()
        if token.kind == "name":
            return self.name()
        if self._is(*_CLOSERS):
            return self._indexed(_bracketed(token.text, self._enclosed()))
        if token.kind == "word" or len(token.text) > _LONGEST_NUMBER:
            raise Unread
        self.at += 1
        if token.kind == "number":
            return Number(Fraction(token.text))
        if token.kind == "literal":
            return Text(token.text)
        if token.kind == "dots":
            return DOTS
        if token.text in _FRACTIONS:
            return Operation("/", self._argument(), self._argument()).folded()
        if token.text in ("\\binom", "\\dbinom"):
            return Operation("comb", self._argument(), self._argument())
        if token.text == "∑":
            return self._summation()
        raise Unread

    def _indexed(self, inner: Expression) -> Expression:
        """`(B_i)_j` is `B_{i,j}`, and `{x}_i` is `x_i`."""
        if isinstance(inner, Name) and self._take("_"):
            return Name(inner.family, (*inner.indices, *self._script()))
        return inner

    def _argument(self) -> Expression:
        """Without braces, a command's argument is one character."""
        token = self._next
        if token.kind in ("number", "name") and len(token.text) > 1 and token.text.isalnum():
            rest = token._replace(text=token.text[1:], spaced=False)
            self.tokens[self.at : self.at + 1] = token._replace(text=token.text[0]), rest
        return self._atom()

    def _summation(self) -> Expression:
        """Its limits are taken to cover every element."""
        while self._take("_") or self._take("^"):
            depth = 0
            while True:
                depth += self._is("{") - self._is("}")
                self.at += 1
                if depth <= 0 or self._next is _END:
                    break
        term = self._product()
        return term if term.operator == "sum" else Operation("sum", term)


def _is_math(token: Token) -> bool:
    return token.in_math and token.text not in ("(", ",")


def _bracketed(opener: str, items: Group) -> Expression:
    if len(items) > 1 or items[0].operator == "series":
        return Operation("interval" if opener == "[" else "tuple", *items)
    if opener == "|":
        return Operation("abs", items[0]).folded()
    match opener, items[0]:
        case "⌊", Operation("/", (above, below)):
            return above // below
        case "⌈", Operation("/", (above, below)):
            return (above + below - 1) // below
        case "⌊" | "⌈", Number(value):
            return Number(floor(value) if opener == "⌊" else ceil(value))
    return items[0]


def _lists_options(left: Group, right: Group) -> bool:
    """As in `t_i = 1, 2` or `i = 1, …, N`."""
    are_several = len(right) > 1 and all(isinstance(each, Number) for each in right)
    is_a_name = len(left) == 1 and isinstance(left[0], Name)
    return is_a_name and (are_several or right[0].operator == "series")
