"""`exp` and `log` that round alike everywhere, as they only add, multiply and divide.

The C library and NumPy each choose a method by the processor, and the last bit of their answers differs.
"""

from vallum.jit.decorators import rule

_SQUARINGS = 10
_EXP_TERMS = (1 / 40320, 1 / 5040, 1 / 720, 1 / 120, 1 / 24, 1 / 6, 1 / 2, 1.0, 1.0)
_LOG_TERMS = tuple(2 / odd for odd in range(21, 0, -2))
_LOG_2 = 0.6931471805599453


@rule
def exp(power: float) -> float:
    """Good to eleven digits from -100 to 100. Plain Python may pass an array of float64."""
    small, result = power / (1 << _SQUARINGS), 0.0
    for term in _EXP_TERMS:
        result = result * small + term
    for _ in range(_SQUARINGS):
        result = result * result
    return result


@rule
def log(number: float) -> float:
    """Of a positive, finite number."""
    doublings = 0
    while number > 1.42:
        number, doublings = number / 2, doublings + 1
    while 0 < number < 0.7:
        number, doublings = number * 2, doublings - 1
    ratio, series = (number - 1) / (number + 1), 0.0
    for term in _LOG_TERMS:
        series = series * (ratio * ratio) + term
    return ratio * series + doublings * _LOG_2
