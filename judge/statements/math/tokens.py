"""A line of a statement as tokens, the same whether it was LaTeX, Unicode or plain text."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

Kind = Literal["word", "name", "number", "literal", "sign", "dots"]

_SPELLINGS = {
    "<=": r"\\leq?q?(?![a-z])|\\leqslant|[≤≦⩽]|<=",
    ">=": r"\\geq?q?(?![a-z])|\\geqslant|[≥≧⩾]|>=",
    "!=": r"\\neq?(?![a-z])|\\not *=|≠|!=",
    "∉": r"\\not *\\in(?![a-z])|\\notin",
    "≢": r"\\not *\\equiv",
    "≡": r"\\equiv",
    "<": r"\\lt(?![a-z])|＜",
    ">": r"\\gt(?![a-z])|＞",
    "…": r"\\[lcvd]?dots[bc]?|[…⋯⋮︙]+|\.{2,}|\. \. \.|(?:\\cdot *){3}|···",
    "*": r"\\times|\\cdot|\\ast|[×·⋅∗]",
    "-": "−",
    " divides ": r"(?<=\w )\\mid(?= \w+$)",
    "|": r"\\[lr]?vert|\\mid|∣",
    "∈": r"\\in(?![a-z])",
    "∑": r"\\sum|\\Sigma|Σ",
    "⌊": r"\\lfloor",
    "⌋": r"\\rfloor",
    "⌈": r"\\lceil",
    "⌉": r"\\rceil",
    "%": r"\\%|\\bmod",
    "(": r"\\\{|\\lbrace",
    ")": r"\\\}|\\rbrace",
    " implies ": r"\\implies|\\to(?= \S+ ?\\ne)|\\(?:Right|Longright|right)arrow|[⇒⟹]",
    " or ": r"\\lor|\\vee",
    " and ": r"\\land|\\wedge|(?<= )и(?= )",
    " ": r"\\[,;:! ]|\\q?quad|\\(?:[hv]space\*?|kern|[hv]?phantom)\{[^{}]*\}"
    r"|\\(?:en|thin)space|~|\\\\",
    "": r"\\(?:left|right|displaystyle|limits|rm|it|bf|[Bb]ig[lr]?)(?![a-z])"
    r"|\\(?:text)?color\{\w+\}",
}
_SPELLED = re.compile("|".join(f"({pattern})" for pattern in _SPELLINGS.values()))
_MEANINGS = ("", *_SPELLINGS)
_FONT_NAME = r"math(?:rm|it|bf|sf|cal)|text(?:rm|it|bf)?|operatorname|bm|boldsymbol|mbox|underline"
_FONT = rf"\\(?:{_FONT_NAME}) *\{{([^{{}}]*)\}}"
_TYPEWRITER = r"\\(?:texttt|mathtt|tt) *\{([^{}]*)\}|\{\\tt +([^{}]*)\}"
_SPAN = re.compile(
    r"""["“«'‘]?`(?P<code>[^`]{1,200})`["”»'’]?|\$(?P<math>[^$]{1,1000})\$"""
    r"""|["“«](?P<quoted>[^"“”«»]{1,60})["”»]|(?<!\w)['‘](?P<letter>[^'‘’]{1,12})['’](?!\w)"""
)
_THOUSANDS = r"\d{1,3}(?:(?:,|\{,\}| {1,2})\d{3}|, 000)+(?![\d^])"
_NUMBER = rf"(?P<number>{_THOUSANDS}|\d+(?:\.\d+)?(?:[eE]\d{{1,2}}(?!\w))?)"
_REST = r"|(?P<literal>`[^`]*`)|(?P<dots>…)|(?P<sign><=|>=|!=|\\[A-Za-z]+|\S)"
_IN_MATH = re.compile(_NUMBER + r"|(?P<name>[A-Za-zα-ω]+'*)" + _REST)
_IN_TEXT = re.compile(
    r"(?P<word>-?(?:th|st|nd|rd)\b|[A-Za-z]{2,}(?:[-'’][A-Za-z]+)*|[\u3000-\u9fff]+)|"
    + _NUMBER
    + r"|(?P<name>[A-Za-z](?:'(?!s))?)"
    + _REST
)
_ALPHABET = r"\b(?:between )?([aA]) ?[–…-] ?([zZ])\b"
_WORDS_IN_MATH = {"or", "and", "if", "implies", "for", "then", "th", "is", "divides"}
_GREEK = {"ell", "alpha", "beta", "lambda", "theta", "sigma", "pi", "phi", "mu", "delta", "gamma"}
_UPPER_INDEX = r"(?<=[A-Za-z])\^(?:\{\((\w)\)\}|\{?(\w)\}?)_"  # x^{(i)}_j is x_{i,j}
_IN_WORDS = r"(\\leq?|≤|<) ?\$ ?\(?[Tt]he "  # a bound that leaves its formula
_HALF_OPEN = r"in the (?:range|interval) \$\[([^$,]{1,20}), ?([^$,]{1,20})\)\$"
_LARGE = {"hundred": "100", "thousand": "1000", "million": "1000000", "billion": "1000000000"}
_BARE_LETTERS = r"(?:(?<=letters )|(?<=characters ))(?:[A-Z], )*[A-Z],? (?:and|or) [A-Z]\b"
_SET_OF_SIGNS = r"(?<=\\\{)(?=[^\\]*[?<>#*])(?: ?[^\s\\] ?,)+ ?[^\s\\] ?(?=\\\})"


def _each_quoted(listed: re.Match[str]) -> str:
    return re.sub(r"(?<![a-z])([^\s,])(?![a-z])", r"`\1`", listed[0])


_TIDYING: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\*\*|[\u200b\u2061]", ""),
    (r"\\[()\[\]]", "$"),
    (r"\s", " "),
    (r"(?<=[a-z])’(?=[st]\b)", "'"),
    (r"(?<=\d)['’](?=\d{3}\b)", ","),
    (r"(\${2,3})([^$]{1,300})\1", r"$\2$"),
    (r"(?:(?<=exceed )|(?<=than )(?<!other than )|(?<=most ))`(\d+)`", r"\1"),
    (_HALF_OPEN, r"at least $\1$ and less than $\2$"),
    (r"\b(?:an?|one|1) (hundred|thousand|million|billion)\b", lambda found: _LARGE[found[1]]),
    (r"(?<=[\w$])(?<!one)-(?=(?:letter|digit|character) [a-z])", " "),
    (r"(?:(?<=integer)|(?<=integers)) ?-(?= ?\$)", " — "),
    (_BARE_LETTERS, _each_quoted),
    (_SET_OF_SIGNS, _each_quoted),
    (r"\\_", "_"),  # escaped for Markdown
    (r"(?<=\d)\$ ?\$(?=\d{3}\b)", ""),  # one number in two formulas
    (r"(?<![_^}])\{\\(?:rm|it|bf) +(\w+)\}", r"\1"),
    (r"\\(?:rm|it|bf) *\{([A-Za-z]+)\}", r"\1"),
    (r"_\{(i(?=[A-Za-z\d][_}]|\{)|j(?=i\}))", r"_{\1,"),  # a_{ij} has two indices
    (r"\^\{?(?:\\text\w*\{)?(?:th|st|nd|rd)\}{0,2}(\$?)", r"\1-th"),
    (r"_ (?=\w)", "_"),
    (r"_\{(\d)_\{?i\}?\}", r"_{\1}"),
    (r"_\{(\w)\}_\{(\w)\}", r"_{\1,\2}"),
    (r"\\(?:text)?color\{\w+\}\{((?:[^{}]|\{[^{}]*\}){0,200})\}", r"\1"),
    (r"(?:\{ ?\}|(?<![\w}]))_\{?(\w+)\}? ?(?:\\\w+\{C\}|C)_\{?(\w+)\}?", r"\\binom{\1}{\2}"),
    (r"(?<=[\w}]), *(?=\\le(?!ft)|≤)", " "),  # a stray comma before a bound
    (_UPPER_INDEX + r"(?:(\w)|\{((?:[^{}]|\{\w*\})*)\})", r"_{\1\2,\3\4}"),
    (_IN_WORDS + r"length of \$([^$]{1,20})\$\)?", r"\1 |\2|$"),
    (_IN_WORDS + r"sum of (?:all )?\$([^$]{1,20})\$\)?", r"\1 \\sum \2$"),
    (r"\$([01])\$['’]?s\b", r"`\1`"),
    (r"(?<=\S\$)[-']s\b", ""),  # the plural of a name
    (r"(?<= )([01])'?s\b", r"`\1`"),
    (r"(?<=length)-(?=\$)", " "),
    (r"(?<=[^\s`]`)['’]?s\b(?!`)", ""),  # the plural of a quoted letter
    (r"\\pm ?(\d+)(?= ?\$)", r"-\1 \\text{ or } \1"),
    (r"(?<=[,=]) ?\{\}", ""),
    (r"(dots|\.\.\.)(\$? ?,) (?:and|or) (?=[$`])", r"\1\2 "),
    (r"\bi\. ?e\.", "in other words"),
    (r"""(?<=["'«])`([^\s`,]{1,9}) `""", r"`\1` "),  # the head of a query, before its names
)
_ORDERS = ("<", "<=", ">", ">=")
_ARITHMETIC = {"<", "<=", ">", ">=", "=", "!=", "_", "^", "*", "+", "|"}


class Token(NamedTuple):
    kind: Kind
    text: str
    spaced: bool = True  # something separates it from the token before
    in_math: bool = False


def tokenise(line: str, *, math: bool = False) -> list[Token]:
    """With `math`, the line is a formula even where no dollar signs say so."""
    for untidy, tidy in _TIDYING:
        line = re.sub(untidy, tidy, line)
    tokens: list[Token] = []
    at = 0
    for span in _SPAN.finditer(line):
        tokens += _scan(line[at : span.start()], math, follows=at > 0)
        spaced = span.start() == 0 or line[span.start() - 1] == " "
        inside = span[span.lastgroup or 0]
        if span["math"]:
            found = list(_scan(inside, True, follows=False))
        elif span["quoted"] and inside.count("$") > 1 and " " in inside:
            found = tokenise(inside, math=True)
        else:
            found = [Token("literal", _literal(inside))]
        tokens += [token._replace(spaced=spaced) for token in found[:1]] + found[1:]
        at = span.end()
    tokens += _scan(line[at:], math, follows=at > 0)
    return list(_with_signs_at_dots([_reconsidered(tokens, at) for at in range(len(tokens))]))


def _with_signs_at_dots(tokens: list[Token]) -> Iterator[Token]:
    """`a_1 < … a_n` has lost a sign."""
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        if token.kind == "dots" and before and after:
            if after.text in _ORDERS and (before.kind in ("name", "number") or before.text == "}"):
                yield after
            yield token
            if before.text in _ORDERS and after.kind == "name":
                yield before
        else:
            yield token


def _literal(text: str) -> str:
    text = re.sub(_TYPEWRITER, lambda found: found[1] or found[2] or "", text)
    if len(text) > 2:
        text = text.replace("$", "").replace("`", "")
    if re.fullmatch("'[^']+'|\"[^\"]+\"", text):
        return text[1:-1]
    return re.sub(r"\\([#_&%{}$])", r"\1", text).replace("−", "-").strip() or " "


def _scan(text: str, math: bool, *, follows: bool) -> Iterator[Token]:
    text = re.sub(_TYPEWRITER, lambda found: f"`{_literal(found[0])}`", text)
    text = re.sub(_FONT, r"\1", re.sub(r"(\\[a-z]+)(?=\\(?:math|text|oper))", r"\1 ", text))
    text = _SPELLED.sub(lambda found: _MEANINGS[found.lastindex or 0], text)
    if not math:
        text = re.sub(_ALPHABET, r"`\1` to `\2`", text)
    for found in (_IN_MATH if math else _IN_TEXT).finditer(text):
        word = found[0]
        spaced = text[found.start() - 1] == " " if found.start() else not follows
        if found["number"]:
            yield Token("number", re.sub(r"[,{} ]", "", word), spaced, math)
        elif found["literal"]:
            yield Token("literal", word[1:-1], spaced)
        elif found["dots"]:
            yield Token("dots", word, spaced, math)
        elif found["name"] and word not in _WORDS_IN_MATH:
            yield Token("name", word, spaced, math)
        elif found["sign"] and word[1:] in _GREEK:
            yield Token("name", word[1:], spaced, math)
        elif found["sign"]:
            yield Token("sign", word, spaced, math)
        else:
            yield Token("word", word.lstrip("-"), spaced)


def _reconsidered(tokens: list[Token], index: int) -> Token:
    """Outside a formula, its neighbours tell the article `a` from a name, and `len` from a word."""
    token = tokens[index]
    if token.in_math or token.kind not in ("name", "word"):
        return token
    before, after = (
        tokens[at] if 0 <= at < len(tokens) else Token("sign", ".") for at in (index - 1, index + 1)
    )
    in_formula = any(
        each.kind == "sign" and each.text in _ARITHMETIC and not each.in_math
        for each in (before, after)
    )
    if token.kind == "word":
        is_short = len(token.text) <= 5 and token.text.isascii()
        is_tight = (not after.spaced or after.kind == "sign") and (
            not token.spaced or before.kind != "word" or after.text in _ARITHMETIC
        )
        is_name = in_formula and is_short and is_tight and token.text.lower() not in _WORDS_IN_MATH
        return token._replace(kind="name") if is_name else token
    before_word = after.kind != "sign" and after.text not in ("and", "is", "of", "th", "lines", "…")
    is_article = (
        token.text in ("a", "A", "I") and before_word and not in_formula and after.kind != "name"
    )
    return token._replace(kind="word") if is_article else token
