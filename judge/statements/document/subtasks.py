"""Limits for only some of the tests. Taken as rules, they would make a draft too tight."""

import re

_ITEM = r"(?im)^[-+*\d. ]{0,6}"
_SHARE = r"(?<![\d.])\d{1,2}[ $]{0,2}\\?[%％]"
_ALL_TESTS = r"(?:对于)?[ $]{0,2}(?:100[ $]{0,2}\\?[%％]|(?:所有|全部)的?(?:测试|数据|评测|输入))"
_PART = (
    rf"(?:(?:对于|另[有外]|其中)[^，,。\n]{{0,6}}?|\$?){_SHARE}[ $]{{0,2}}的?(?:测试|数据|评测|分)"
    r"|(?:对于)?[$ ]{0,2}(?:\\\w+\{)?(?:subtask|子任务|测试点)[ #$}]{0,4}\d"
)
_TABLE_HEAD = r"测试点|子任务|数据点|数据编号|分值|(?i:subtask|group|points)"
_TABLE = r"(?m)(?:^(?:\|.*|.*\S ?\t.*)\n)+"
_TEX_TABLE = r"\\begin\{(array|tabular)\}(?s:.){0,3000}?(?:\\end\{\1\}|\Z)"


def without_subtasks(section: str) -> str:
    """A paragraph is one line here."""

    def table(found: re.Match[str]) -> str:
        return "" if re.search(_TABLE_HEAD, found[0][:300]) else found[0]

    section = re.sub(_TABLE, table, re.sub(_TEX_TABLE, table, section))
    return re.sub(rf"{_ITEM}(?:{_PART}).*?(?:(?={_ALL_TESTS})|\n|\Z)", "", section)
