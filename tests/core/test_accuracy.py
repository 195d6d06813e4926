"""The numbers of `Detection` and `Psychometric` that need a sum or a search, over all that the parameters allow."""

import itertools

import numpy as np
import pytest
from scipy import stats

import rocviz
from rocviz.core import forced_choice
from rocviz.core.families import FAMILIES
from tests.core import oracles

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning:(tests|scipy|numpy)")
TOLERANCE = 5e-6


def detection_scenes(rng):
    """Every corner of the bounds, then points inside them."""
    corners = itertools.product([-10, 10], [0.1, 10], [1e-6, 1 - 1e-6])
    inside = [(20 * a - 10, 10 ** (2 * b - 1), 1 / (1 + 10 ** (12 * c - 6))) for a, b, c in rng.random((16, 3))]
    for d, r, prevalence in [*corners, *inside]:
        scene = {"d_prime": d, "sd_ratio": r, "prevalence": prevalence, "criterion": rng.normal(d, r)}
        yield scene | {"cost_ratio": 10 ** rng.uniform(-3, 3), "head_start": rng.uniform(-10, 10)}


@pytest.mark.parametrize("family", FAMILIES)
def test_detection(family):
    for scene in detection_scenes(np.random.default_rng(0)):
        m = rocviz.Detection(family=family, **scene)
        oracle = oracles.DetectionOracle(family, m.d_prime, m.sd_ratio)
        assert (m.fpr, m.tpr) == pytest.approx([oracle.noise.sf(m.criterion), oracle.signal.sf(m.criterion)], rel=1e-9)
        sums = m.auc, m.average_precision, forced_choice.expected_share(m.responses, m.head_start)
        share = (oracle.chance_of_winning(m.head_start) + oracle.chance_of_winning(-m.head_start)) / 2
        expected = oracle.chance_of_winning(0), oracle.average_precision(m.prevalence), share
        assert sums == pytest.approx(expected, abs=TOLERANCE), scene
        for found, slope in [(m.best_criterion, m.cost_slope), (m.youden_criterion, 1)]:
            best, gain = oracle.best_criterion(slope)
            assert 0 < gain < 1e-100 or found == pytest.approx(best, rel=1e-8, abs=1e-8), scene


@pytest.mark.parametrize("criterion", [0, 3, -12, 30, -1e3, 1e6, -1e18, 1e300])
def test_psychometric(criterion):
    rng = np.random.default_rng(0)
    for d, (sigma, s), h in itertools.product([-10, 1.5, 10], [(0.25, 0), (1, 2), (100, 100)], [0, 1e-15, 0.03, 1]):
        level = criterion * np.exp(h * rng.normal()) - d * rng.random()
        m = rocviz.Psychometric(criterion=criterion, d_prime=d, sigma=sigma, s=s, heterogeneity=h, stimulus=level)
        fpr, tpr = (oracles.yes_rate(mean, criterion, np.hypot(s, sigma), h, level) for mean in (0, d))
        expected = fpr, tpr, (1 + tpr - fpr) / 2, oracles.swept_auc(d, criterion, np.hypot(s, sigma), h)
        assert (m.fpr, m.tpr, m.auc_one_level, m.auc_swept) == pytest.approx(expected, abs=1e-6), m.values()
        assert m.auc_latent == pytest.approx(stats.norm.cdf(d / s / np.sqrt(2)) if s else float(d > 0))


def test_values_worked_out_at_thirty_digits():
    distant = rocviz.Psychometric(criterion=30, sigma=0.25, s=0, heterogeneity=1)
    rare = rocviz.Detection(family="mixture", d_prime=10, prevalence=1e-6)
    assert (distant.auc_swept, rare.average_precision) == pytest.approx((0.5144669277, 0.7500002188), abs=3e-7)
