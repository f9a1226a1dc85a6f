"""The stock phrases of Chinese statements, put into the English that the later stages read."""

import re
from collections import Counter

from judge.statements.language.sentences import LONGEST

_NUMERALS = {"一": "one", "二两": "two", "三": "three", "四": "four", "五": "five", "六": "six"}
_AMOUNT = r" ?(\$[^$]{1,30}\$|-?\d[\d^,{}]{0,20}|[A-Za-z](?:-1)?) ?"
_RANGE = rf"(?:在|介于)?{_AMOUNT}[到至和与~-]{_AMOUNT}(?:之间|范围内)"
_INTERVAL = r"\[(-?[\d^]{1,20}), ?([\d^]{1,20})\]"
_EACH_VALUE = r"(?:所有|每个|这些|各个?)的?(?:元素|整数|数字?|值)的?(?:大小|值)?[均都]?"
_NOUN = r"((?:非负|正)?整数|自然数|实数|数字?)"
_PLACE = r" ?第? ?[$(]{0,2}([A-Za-z\d+ -]{1,12}?|[二三四])[$)]{0,2} ?"
_LINES = rf"第{_PLACE}行? ?(?:到|至|[~～∼]|\\sim|, ?\d, ?\\[cl]?dots ?,){_PLACE}行"
_SIGNS = str.maketrans("－＋＜＞＝～［］％", "-+<>=~[]%")

# Chinese puts a bound before its noun, and English after it.
_REORDERINGS = (
    (r"([<>]) =", r"\1="),
    (r"(?<=[\u4e00-\u9fff])([a-z]{2,5})(?=[\u4e00-\u9fff，。（])", r"$\1$"),
    (r"(?<=，)(?:分别|依次)?为(?=[\u4e00-\u9fff])", "表示"),
    (r"(元素|整数) ?(\$?)(?:\\leq?|≤|<=)", r"\1不超过\2"),
    (rf"在{_AMOUNT}以内", r"不超过\1"),
    (r"(?<=[大小序])排列", ""),
    (r"[则再]?(?:后面|随后|接下来)(?:跟着|会有|会输入|读入)(?=.{0,6}个)", "包含"),
    (r"给[定出](?:的|(?=值))", ""),
    (r"若干", " several "),
    (r"一对(?:整数|数字?)", "两个整数"),
    (r"单个(?=字符)|单独的", ""),
    (rf"(?:范围)?[均都]?(?:在|为|是|范围) ?{_INTERVAL}(?:之间|范围内|内)?", r"在\1到\2之间"),
    (r"[（(](?:包[括含]|单位|以)[^（）()]{0,20}[）)]", ""),
    (rf"{_RANGE}的?{_NOUN}", r"\3 between \1 and \2 "),
    (rf"(不超过|不大于|小于等于|小于){_AMOUNT}的?{_NOUN}", r"\3 \1 \2 "),
    (
        rf"长度为{_AMOUNT}[到至~]{_AMOUNT}的(\w{{0,6}}?)(?:字符)?串",
        r"字符串 of length from \1 to \2 由\3",
    ),
    (rf"(长度(?:为|不超过|小于)){_AMOUNT}的(\w{{0,6}}?)字符串", r"\3字符串 \1 \2 "),
)
_PHRASES = (
    (r"对于[^，,。]{0,6}?(?<![\d])\d{1,2} *\\?%.*", ""),  # a part of the tests
    (r"对于(?!每一?组)[^，,。]{0,14}(?:数据|测试点)", " guaranteed "),
    (r"(?:输入)?(?:文件)?(?:共|包[括含]|只有)有?[^，,。行]{1,14}行(?:数据)?[。]", ""),
    (r"(?:中间|之间|两两)?[用以由](?:一个|单个)?空格(?:隔开|分隔|分开)的?", " "),
    (r"第 ?\$?[一1]\$? ?行|首行", " the first line contains "),
    (r"第 ?\$?[二2]\$? ?行", " the second line contains "),
    (
        r"第 ?\$?[三四五3-5]\$? ?行|最后一行|(?:接下来|下面|随后|紧?接着|然后)的?一行|下一行"
        r"|接下来(?=[一两]个)",
        " the next line contains ",
    ),
    (
        r"第[ $(]{0,3}(?:[\w+ ]{1,6}\+ ?)?i(?: ?\+[\w+ ]{1,6}?)?[ $)]{0,3}行|每一?行",
        " each line contains ",
    ),
    (r"第[ $(]{0,3}[A-Za-z] ?\+[A-Za-z\d+ ]{1,6}[ $)]{0,3}行", " the next line contains "),
    (r"[仅只共]?有?一行", " the only line contains "),
    (r"(?:对于)?每一?[组个](?:测试)?(?:数据|用例|样例|输入)", " each test case "),
    (
        r"(?:测试)?(?:数据|用例|样例)的?(?:组数|个数|数目|数量)|测试组数",
        " the number of test cases ",
    ),
    (r"(?<=[\u4e00-\u9fff])(?<![一二两三四五六七八九十每各几多干这那])个数", "数量"),
    (r"组(?:测试)?(?:数据|用例|输入)", " test cases "),
    (r"接下来的?|下面|以下|随后|[其之然]后|后面|余下|其余|接着|^后", " next "),
    *((f"[{numeral}](?=[个行])", f" {word} ") for numeral, word in _NUMERALS.items()),
    (r"个?行", " lines "),
    (rf"{_EACH_VALUE}(?=[在不小大])", " each integer is "),
    (r"形如|格式为", " has the form "),
    (r"不等于", " != "),
    (r"(?:分别|依次)?(?:表示|代表|描述)|含义|其中|即", " — "),
    (r"不超过|不大于|小于等于|不多于|最多|至多|最长", " at most "),
    (r"不小于|大于等于|不少于|至少", " at least "),
    (r"小于", " less than "),
    (r"大于", " greater than "),
    (_RANGE, r" between \1 and \2 "),
    (r"绝对值", " absolute value "),
    (r"长度为|长为", " of length "),
    (r"长度", " length "),
    (r"之和|总和", " sum "),
    (r"(?:互不|各不|两两不)(?:相同|相等|同)|不重复|不同的", " distinct "),
    (r"排列", " permutation "),
    (r"(?:单调)?不[降减]|非递减|从小到大|升序", " non-decreasing "),
    (r"(?:严格|单调)?递增", " increasing "),
    (r"(?:没有|无|不存在)(?:重边[和与、]?自环|自环[和与、]?重边)", " the graph is simple "),
    (r"连通", " connected "),
    (r"(?:一条)?树边|树上的?一条边", " the edges form a tree "),
    (r"一棵树|树", " tree "),
    (r"有向|单向", " directed "),
    (r"无向|双向", " undirected "),
    (r"[仅只]?(?:由|包含|含有?)(?=[^，。]{0,12}(?:字母|字符 ?[`'\"$]))", " consisting of "),
    (r"大小写(?:英文)?字母", " lowercase and uppercase letters "),
    (r"小写(?:英文)?字母", " lowercase letters "),
    (r"大写(?:英文)?字母", " uppercase letters "),
    (r"01 ?(?:字符)?串", " binary string "),
    (r"字符串|单词", " string "),
    (r"字符", " characters "),
    (r"非负整数|自然数", " non-negative integers "),
    (r"正整数", " positive integers "),
    (r"整数|(?<=个)数字?|数字(?= at| less| between)", " integers "),
    (r"实数|浮点数", " real numbers "),
    (r"正?偶数(?= ?\$?[A-Za-z])", " even integers "),
    (r"正?奇数(?= ?\$?[A-Za-z])", " odd integers "),
    (r"偶数", " even "),
    (r"奇数", " odd "),
    (r"质数|素数", " prime "),
    (r"(?<=[在要请须了能以])保证|满足(?=。|.{0,4}(?:条件|要求|next))", " keep "),
    (r"保证|满足", " guaranteed "),
    (r"包含|包括|输入|给出|给定", " contains "),
    (r"[和与及]|并?且", " and "),
    (r"或者?", " or "),
    (r"如果|若", " if "),
    (r"[是为]", " is "),
    (r"[个的]", " "),
    (r"\b(contains|next) +(?:contains|is|[上共仅]?有|了)", r"\1 "),
)
_PUNCTUATION = str.maketrans("，、：）；。", ",,:);.")


def is_chinese(text: str) -> bool:
    return bool(re.search("[\u4e00-\u9fff]", text))


def translated(text: str) -> str:
    text = text.translate(_SIGNS)
    if not is_chinese(text):
        return text
    text = re.sub(_LINES, _next_lines, text[:LONGEST])
    for pattern, english in (*_REORDERINGS, *_PHRASES):
        text = re.sub(pattern, english, text)
    return text.replace("（", " (").translate(_PUNCTUATION)


def _next_lines(found: re.Match[str]) -> str:
    """Lines n+2 to n+m+1 are the next m lines."""
    first, last = (_terms(place) for place in found.groups())
    last.subtract(first)
    extra = last.pop("", 0) + 1
    if not set(last.values()) <= {0, 1}:
        return found[0]
    count = "+".join(+last) + (f"{extra:+}" if extra else "")
    return f" next ${count.lstrip('+')}$ lines "


def _terms(place: str) -> Counter[str]:
    """The factor of each name in a sum. The constant has the empty name."""
    terms: Counter[str] = Counter()
    place = place.replace(" ", "").translate(str.maketrans("二三四", "234"))
    for sign, digits, name in re.findall(r"(-?)(?=\w)(\d*)([A-Za-z]*)", place):
        terms[name] += int(sign + (digits or "1"))
    return terms
