import pytest

from analytics.methods import STAGES, build_method, with_settings
from monitoring.errors import InputError


def test_parameters_reach_the_method():
    methods = with_settings({}, ["linking.threshold=0.25", "linking=cosine", "topics=off"])
    assert build_method(methods, "linking").threshold == 0.25
    assert build_method(methods, "topics") is None


def test_a_new_method_drops_the_old_ones_parameters():
    methods = {"linking": "cosine", "linking.threshold": "0.25"}
    assert with_settings(methods, ["linking=cosine"]) == methods
    assert with_settings(methods, ["linking=names"]) == {"linking": "names"}
    assert with_settings(methods, ["linking.threshold="]) == {"linking": "cosine"}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("colour=red", "is not a setting"),
        ("linking", "is not a setting"),
        ("linking=magic", "Choose from: names, cosine, off"),
        ("linking.speed=2", "has no setting “linking.speed”"),
        ("linking.threshold=nan", "must be a number"),
        ("sentiment=hub:someone/model", "Only the operator"),
        ("sentiment.source=someone/model", "has no setting"),
    ],
)
def test_a_bad_setting_names_the_cause(setting, message):
    with pytest.raises(InputError, match=message):
        with_settings({}, [setting])


def test_the_defaults():
    defaults = {stage: next(iter(methods)) for stage, methods in STAGES.items()}
    assert defaults == {"linking": "names", "sentiment": "neural", "topics": "graph", "live": "burst"}
