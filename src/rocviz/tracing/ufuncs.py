"""What each elementwise operation of NumPy and `scipy.special` is called in JavaScript.

The operands are a and b. `erf`, `erfc`, `erfcinv` and `gammaln` come from the vendored stdlib build.
"""

_SAME_NAME = "exp expm1 log log1p log2 log10 sqrt cbrt sin cos tan sinh cosh tanh floor ceil trunc sign".split()
_ARCS = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_REMAINDER = "(a % b && a % b < 0 != b < 0 ? a % b + b : a % b)"
_POWER = "a == 1 || (a == -1 && Math.abs(b) == Infinity) ? 1 : a ** b"

EXPRESSIONS = {
    "add": "a + b",
    "subtract": "a - b",
    "multiply": "a * b",
    "divide": "a / b",
    "floor_divide": f"b ? Math.round((a - a % b) / b) - (a % b != {_REMAINDER} ? 1 : 0) : a / b",
    "remainder": _REMAINDER,
    "power": _POWER,
    "float_power": _POWER,
    "negative": "-a",
    "positive": "a",
    "absolute": "Math.abs(a)",
    "fabs": "Math.abs(a)",
    "square": "a * a",
    "reciprocal": "1 / a",
    "exp2": "2 ** a",
    "rint": "Math.abs(a % 1) == 0.5 ? 2 * Math.round(a / 2) : Math.round(a)",
    "hypot": "Math.hypot(a, b)",
    "arctan2": "Math.atan2(a, b)",
    "logaddexp": "a == b ? a + Math.LN2 : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)))",
    "minimum": "Math.min(a, b)",
    "maximum": "Math.max(a, b)",
    "fmin": "a <= b || b != b ? a : b",
    "fmax": "a >= b || b != b ? a : b",
    **{name: f"Math.{name}(a)" for name in _SAME_NAME},
    **{f"arc{name}": f"Math.a{name}(a)" for name in _ARCS},
    "less": "a < b",
    "less_equal": "a <= b",
    "greater": "a > b",
    "greater_equal": "a >= b",
    "equal": "a == b",
    "not_equal": "a != b",
    "isnan": "a != a",
    "isinf": "Math.abs(a) == Infinity",
    "isfinite": "Math.abs(a) < Infinity",
    "logical_and": "a != 0 && b != 0",
    "logical_or": "a != 0 || b != 0",
    "logical_xor": "(a != 0) != (b != 0)",
    "logical_not": "a == 0",
    "bitwise_and": "a & b",
    "bitwise_or": "a | b",
    "bitwise_xor": "a ^ b",
    "invert": "1 - a",
    "erf": "erf(a)",
    "erfc": "erfc(a)",
    "erfcinv": "erfcinv(a)",
    "ndtr": "erfc(-a * Math.SQRT1_2) / 2",
    "ndtri": "-Math.SQRT2 * erfcinv(2 * a)",
    "gammaln": "gammaln(a)",
    "expit": "1 / (1 + Math.exp(-a))",
    "logit": "Math.log(a / (1 - a))",
    "xlogy": "a == 0 && b == b ? 0 : a * Math.log(b)",
}

LOGICAL_ONLY = {"bitwise_and", "bitwise_or", "bitwise_xor", "invert"}
