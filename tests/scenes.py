"""Scenes to try on any state class, worked out from its parameters alone."""

import itertools

from rocviz.state.parameters import Choice, Number, Numbers, Rows, Switch


def ends(kind, hard=False):
    """The ends of a number's slider or, if `hard`, of all that it accepts."""
    low, high = (kind.bounds or (None, None)) if hard else kind.get_soft_bounds()
    return (-8 if low is None else low), (12 if high is None else high)


def random_value(kind, rng):
    if isinstance(kind, Numbers):
        return [random_value(kind.each, rng) for _ in range(12 * kind.width if isinstance(kind, Rows) else kind.size)]
    if isinstance(kind, Choice):
        return str(rng.choice(list(kind.options())))
    if isinstance(kind, Switch):
        return bool(rng.integers(2))
    low, high = ends(kind)
    return int(rng.integers(low, min(high, low + 1000) + 1)) if kind.whole else float(rng.uniform(low, high))


def random_scene(state, rng):
    return {name: random_value(kind, rng) for name, kind in state.kinds().items()}


def boundary_scenes(definition):
    """For every combination of choices and switches, each number in turn at each end and at zero."""
    opening, kinds = definition.new_state().values(), definition.state.kinds()
    options = {
        n: list(k.options()) if isinstance(k, Choice) else [False, True]
        for n, k in kinds.items()
        if isinstance(k, Choice | Switch)
    }
    for chosen in itertools.product(*options.values()):
        base = opening | dict(zip(options, chosen, strict=True))
        yield base
        if sum(base[name] != opening[name] for name in options) > 1:
            continue
        for name, kind in kinds.items():
            if isinstance(kind, Number):
                for value in {*ends(kind), *ends(kind, hard=True), 0}:
                    if kind.accepts(value):
                        yield base | {name: kind.plain(value)}
