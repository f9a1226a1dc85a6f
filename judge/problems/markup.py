"""HTML and LaTeX as Markdown: the text and the headings, with formulas between dollar signs."""

import re
from html import unescape
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_DEEPEST = 200
_TAGS = "p|div|span|br|var|sub|sup|ul|ol|li|i|b|s|u|em|strong|code|pre|center|img|table|tr|td|a"
_TAG = rf"</?(?:{_TAGS}|tbody|font|details|summary|h[1-6])(?: +[\w-]+=[^<>]*| */)?>"
_HIDDEN = (
    "style, nav, footer, button, select, s, del, script:not([type^='math/tex']), "
    ".MathJax:not(mjx-container), "  # MathJax 3 keeps the only source of a formula in there
    ".MathJax_Preview, .MathJax_Display, .MathJax_SVG, .MathJax_CHTML, .katex-html, mjx-math, "
    ".btn, .btn-copy, .copy, .input-output-copier, #sidebar, #footer, .sample-test .title"
)
_BLOCKS = {"p", "div", "section", "tr", "dd", "ul", "ol", "center", "blockquote"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "dt", "section-title"}
_FORMULAS = {"var", "tex-span", "math", "math-inline"}
_CODE = {"code", "tt", "samp", "tex-font-style-tt"}

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_MACRO = rf"\\(?:(?:re)?newcommand\*?\{{?|def)\\([A-Za-z]+)\}}?(?=[^\n]{{0,80}}\n)({_GROUP})"

_WRAPPED = {"p", "li"}  # in these, a line break is only a space
_MATHML = {
    "msub": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mfrac": "\\frac{{{}}}{{{}}}",
}


class _Context(NamedTuple):
    hidden: frozenset[int]
    depth: int = 0
    verbatim: bool = False
    wrapped: bool = False


def from_tex(tex: str) -> str:
    tex = _with_macros_expanded(re.sub(r"(?<!\\)%.*", "", tex))
    for pattern, replacement in (
        (rf"\\(?:illustration|includegraphics|label|[hv]space)\*?(?:\[[^]]*\])?(?:{_GROUP})+", ""),
        (r"(?s)\\begin\{((?:wrap)?figure|tikzpicture|comment)\}.{0,9000}?\\end\{\1\}", ""),
        (r"\\(?:noindent|(?:small|med|big)skip|newpage|clearpage|pagebreak)\b", ""),
        (r"\\problemname\{(.{0,200})\}", ""),
        (
            r"\\begin\{problem\}(?:\{[^{}]*+\}){3}\{([^{}]*+)\}\{([^{}]*+)\}",
            r"Time limit: \1. Memory limit: \2.\n",
        ),
        (r"\\(Example)s?\b", r"\n## \1\n"),
        (r"\\(?:sub){0,2}section\*?\{([^{}]*)\}", r"\n## \1\n"),
        (r"\\begin\{(Input|Output|Interaction)\}", r"\n## \1\n"),
        (r"\\(Input|Output)File\b", r"\n## \1\n"),
        (r"\\(Note|Scoring|Interaction)s?\b", r"\n## \1\n"),
        (
            r"\\exmp\{\s*+([^{}]*+)\}\s*+\{\s*+([^{}]*+)\}",
            r"\n```input\n\1\n```\n```output\n\2\n```\n",
        ),
        (r"\\(?:begin|end)\{(?:Input|Output|Interaction|itemize|enumerate|center|example)\}", "\n"),
        (r"\\(?:emph|textit)\{([^{}]*)\}", r"*\1*"),
        (r"\\textbf\{([^{}]*)\}", r"**\1**"),
        (r"(?<!`)``(?!`)|''", '"'),
        (r"`(\\texttt\{[^{}]*\}|[^\s`'])'", r"'\1'"),
        (r"\\(?:texttt|t)\{([^{}]*)\}|\{\\tt +([^{}]*)\}", r"`\1\2`"),
        (r"\\verb([^\w\s])(.{1,99}?)\1", r"`\2`"),
        (r"(?<= )---?(?= )|(?<=\w)---(?=\w)", " — "),
        (r"(?m)^[ \t]+", ""),
        (r"\\item\b\s*", "\n- "),
        (r"\n{3,}", "\n\n"),
    ):
        tex = re.sub(pattern, replacement, tex)
    return tex


def _with_macros_expanded(tex: str) -> str:
    """Setters keep their bounds in macros, as in `\\newcommand{\\maxn}{10^5}`."""
    macros = {name: body[1:-1] for name, body in re.findall(_MACRO, tex)}

    def expanded(use: re.Match[str]) -> str:
        return str(macros.get(use[1], use[0]))

    return re.sub(r"\\([A-Za-z]+)(?:\{\})?", expanded, re.sub(_MACRO, "", tex))


def from_html(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    hidden = _HIDDEN + (", .lang-ja" if page.css_first(".lang-en") else "")
    context = _Context(frozenset(node.mem_id for node in page.css(hidden)))
    root = page.css_first(".problem-statement") or page.body
    text = _rendered(root, context) if root else ""
    text = text.replace("$\N{ZERO WIDTH SPACE}$", "").replace("\N{ZERO WIDTH SPACE}", "")
    return re.sub(r"\n(?:[ \t]*+\n)+", "\n\n", re.sub(r"(?m)^\t+", "", text))


def without_inline_html(markdown: str) -> str:
    """Markdown may hold HTML. A `<` that begins no tag, as in `a<b`, stays what it is."""
    parts = re.split(r"(?m)^(?=```)", markdown)
    for index, part in enumerate(parts):
        fence, newline, rest = part.partition("\n") if index else ("", "", part)
        converted = _block_without_html(rest) if index % 2 else _prose_without_html(rest)
        parts[index] = fence + newline + converted
    return "".join(parts)


def _prose_without_html(text: str) -> str:
    if not re.search(_TAG, text):
        return _unescaped(_unescaped(text))  # converters escape code quotes twice
    return "\n" + from_html("<body>" + re.sub(rf"(?!{_TAG})<", "&lt;", text)) + "\n"


def _block_without_html(text: str) -> str:
    """Converters from HTML leave these behind in samples."""
    text = re.sub(r"<br ?/?>|</?span(?: class=[^<>]{1,40})?>", "", text)
    return text if re.search("[<>]", text) else _unescaped(text)


def _unescaped(text: str) -> str:
    def plain(entity: re.Match[str]) -> str:
        return unescape(entity[0])

    return re.sub(r"&#?\w{1,8};", plain, text)


def _rendered(node: "LexborNode", context: _Context) -> str:
    if node.tag == "-text":
        return _text(node.text(), context)
    is_element = node.tag and not node.tag.startswith(("-", "_"))
    if not is_element or context.depth > _DEEPEST or node.mem_id in context.hidden:
        return ""
    roles = {node.tag or "", *(node.attributes.get("class") or "").split()}
    if "katex" in roles and (source := node.css_first("annotation")):
        return f"${' '.join(source.text().split())}$"
    if node.tag == "table" and "sample" in roles:
        blocks = zip(node.css("pre"), ("input", "output"), strict=False)
        return "".join(_fenced(block.text(), role) for block, role in blocks)
    context = context._replace(
        depth=context.depth + 1,
        verbatim=context.verbatim or node.tag == "pre",
        wrapped=context.wrapped or bool(roles & (_WRAPPED | _FORMULAS)),
    )
    parts = [_rendered(child, context) for child in node.iter(include_text=True)]
    if node.tag in _MATHML:
        return _MATHML[node.tag].format(*filter(str.strip, parts), "", "", "")
    return _wrapped(node, roles, "".join(parts), context.verbatim)


def _text(text: str, context: _Context) -> str:
    if context.verbatim:
        return text
    text = re.sub(r"\${2,}", "$", text)
    return re.sub(r"[ \t\n]+", " ", text) if context.wrapped else text


def _wrapped(node: "LexborNode", roles: set[str], inner: str, verbatim: bool) -> str:
    if node.tag == "pre":
        above = (node.parent and node.parent.attributes.get("class")) or ""
        return _fenced(inner, above if above in ("input", "output") else "")
    if roles & _FORMULAS or node.tag == "script":
        formula = re.sub(r"\\[()\[\]]|\$", "", inner).strip()
        return f"${formula}$\N{ZERO WIDTH SPACE}" if formula else inner
    if node.tag in ("sub", "sup"):
        return f"{'^' if node.tag == 'sup' else '_'}{{{inner}}}"
    if node.tag == "mspace":
        return " "
    if node.tag == "br" or (verbatim and node.tag == "div"):
        return inner + "\n"
    if roles & _CODE and not verbatim:
        return f"`{inner}`"
    if roles & _HEADINGS:
        return f"\n\n## {' '.join(inner.split())}\n\n"
    if node.tag == "li":
        return f"\n\n- {inner.strip()}\n\n"
    if node.tag == "img":
        return "(picture)"
    if "property-title" in roles or node.tag == "td":
        return inner + " "
    return f"\n\n{inner}\n\n" if roles & _BLOCKS else inner


def _fenced(text: str, role: str) -> str:
    return f"\n\n```{role}\n" + text.strip("\n") + "\n```\n\n"
