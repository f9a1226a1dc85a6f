"""Parts of patterns that several stages share. See `sentences` for <V>, <E>, <F> and <L>."""

from judge.statements.language.sentences import any_of

COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
AMOUNTS = {
    **{word: value for value, word in enumerate(("zero", *COUNTING))},
    "once": 1,
    "twice": 2,
}
AMOUNT = any_of("<VE>", *AMOUNTS)

NOT = r"(?:not|no|never|cannot|\w+n't)"
_PASSES = r"exceed(?:ing|s)?|(?:greater|more|larger|longer|bigger|higher) th[ae][nt]"
AT_MOST = any_of(
    r"at most|up to|(?:bounded|limited) (?:above )?by|<=|a maximum of",
    rf"(?:{NOT}|none(?: of which)?) (?:be |will |is )?(?:{_PASSES})",
    r"(?:less|smaller) (?:tha[nt] )?or equal (?:to|than)",
)
AT_LEAST = any_of(
    r"at least|>=",
    rf"{NOT} (?:be )?(?:less|smaller|fewer|shorter) tha[nt]",
    r"(?:greater|larger|more) (?:than )?or equal (?:to|than)",
)
LETTER = r"(?:character|letter|symbol|digit)"
_LETTER_ADJECTIVE = any_of(
    r"(?:lower|upper)(?:[- ]?case|(?: -)?(?= and| or))|small|capital|large|big|latin|english",
    r"decimal|binary|and / or|and|or",
)
LETTER_ADJECTIVES = rf"(?:{_LETTER_ADJECTIVE} )*"
OVER_INPUT = (
    r"\b(?:overall(?= test)|over|across|throughout|from|in|for|among|of|on|per|within) "
    r"(?:all|every|the|a single|one|each input|each file|an?|test(?= ?cases))"
    r"(?: (?:of|the|all|given|input|single|<VE>)){0,3} ?"
    r"(?:(?:test[- ]?)?cases?|tests?|quer(?:y|ies)|inputs?|(?:data ?)?sets?|scenarios|file)\b"
    r"(?! strings)(?: (?:of (?:the )?)?(?:input|test|data|file|cases)\b)*"
)
CASES = r"(?:(?:test[- ]?)?cases|tests|data ?sets|scenarios)"
ORDER_OF_THE_LINES = r"(?:appear|occur|ind[ei]|input|numb|visit|travers)"  # no key to sort by
PROMISE = any_of(
    r"\bguar[ae]nt[ea]\w*",
    r"\b(?:may|can)(?: also| safely| further)? assume\b|\bit is (?:also )?(?:ensured|promised"
    r"|known)",
    r"\bin all subtasks\b",
    r"\badditional constraints?\b|\bwe always have\b|\bit (?:always |also )?holds that\b",
)
THAT_IS = any_of(
    r"that is(?: ,| <VF>)|in other words|namely|(?:more )?formally|equivalently",
    r"(?:it|this|which|that) (?:\w+ly )?means",
)
# The rest of a clause, as far as it cannot hold a rule of its own.
REST = r"(?: (?!<F>|[;()]|but\b|however\b|guarant|(?:and|,) (?:no|all|each|every|it|there)\b)\S+)*"
