"""Choosing columns, and the limits on them."""

import pytest

from rocviz import InputError
from rocviz.tables import EXAMPLES, open_table, suggest

WEIGHTED = "label,score,weight\n0,1,5\n1,2,3\n"


@pytest.mark.parametrize(
    ("kind", "content", "expected"),
    [
        ("scores", "ID,Ill,CRP\n1,0,3.5\n2,1,7\n3,0,2\n", {"label": "Ill", "score": ["CRP"]}),
        ("scores", "label,age,crp\n0,30,3.5\n1,40,7\n0,50,2\n", {"label": "label"}),
        ("scores", WEIGHTED, {"label": "label", "score": ["score"]}),
        ("scores", "label,weight\n0,70\n1,80\n", {"label": "label", "score": ["weight"]}),
        ("scores", "label,height,weight\n0,170,70\n1,180,80\n", {"label": "label"}),
        ("trials", "dB,heard\n1,0\n2,1\n3,1\n", {"level": "dB", "response": "heard"}),
        ("trials", "level,correct,n\n1,2,9\n2,5,9\n", {"level": "level", "successes": "correct", "total": "n"}),
        ("trials", "level,correct\n1,0\n2,1\n", {"level": "level", "response": "correct"}),
        ("trials", "n,level,response\n1,1,0\n2,2,1\n", {"level": "level", "response": "response"}),
        ("ratings", "a,b,c\n1,2,3\n", {}),
    ],
)
def test_only_obvious_columns_are_suggested(saved, kind, content, expected):
    with open_table(saved(content)) as table:
        assert suggest(table, kind) == expected


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_analysed_whole_and_its_columns_are_obvious(read, saved, name):
    example = EXAMPLES[name]
    result = read(example.csv(), example.kind, **example.options)
    assert (result.n_dropped, result.notes, getattr(result, "failures", {})) == (0, (), {})
    assert ("simulated" in example.title) == ("Hanley" not in example.title)
    with open_table(saved(example.csv())) as table:
        assert suggest(table, example.kind).items() <= example.options.items()


@pytest.mark.parametrize(
    ("options", "positives", "told"),
    [({"weight": "weight"}, 3, ""), ({"weight": None}, 1, ""), ({"label": "label", "score": ["score"]}, 1, "not used")],
)
def test_a_weight_is_used_only_when_it_is_named(read, options, positives, told):
    result = read(WEIGHTED, **options)
    assert result.curves["score"].n_positive == positives
    assert told in " ".join(result.notes)


def test_a_column_that_may_or_may_not_be_a_weight_is_asked_about(read):
    with pytest.raises(InputError, match="may weight the rows"):
        read(WEIGHTED)


def test_columns_that_are_not_obvious_are_asked_for(read):
    with pytest.raises(InputError, match=r"score=\.+ The columns are: 'label', 'age', 'crp'"):
        read("label,age,crp\n0,30,3.5\n1,40,7\n")


@pytest.mark.parametrize(("no", "yes"), [("0.0", "1.0"), ("False", "TRUE"), ("-1", "+1")])
def test_evident_labels_are_known_in_any_spelling(read, no, yes):
    assert read(f"label,score\n{yes},2\n{no},1\n").curves["score"].auc == 1


def test_items_named_by_numbers_stay_apart(read):
    rows = "".join(f"{item},{rating},3,4\n" for item in ("1", "1.0", "1.10", "1.1") for rating in (0, 1))
    assert list(read(f"item,rating,noise,signal\n{rows}", "ratings").items) == ["1", "1.0", "1.10", "1.1"]


def test_a_value_that_the_analysis_refuses_is_placed_in_the_file(read):
    with pytest.raises(InputError, match="Row 6, column 'yes': 23 successes exceed"):
        read("Title\nlevel,yes,total\n1,,20\n\n2,5,20\n3,23,20\n", "trials")


def test_too_many_items_or_scores_are_refused(read):
    with pytest.raises(InputError, match="limit is 10,000"):
        read("item,level,response\n" + "".join(f"i{i},1,{i % 2}\n" for i in range(10_001)), "trials")
    with pytest.raises(InputError, match="limit is 1 to 20"):
        read(",".join(["label", *(f"score{i}" for i in range(21))]) + "\n" + ",".join("1" * 22))


def test_hundreds_of_items_keep_their_own_rows(read):
    rows = "".join(f"s{i // 2},c{i % 2},{rating},{i + 3},4\n" for i in range(250) for rating in (0, 1))
    for item in (["s", "c"], "s"):
        items = read(f"s,c,rating,noise,signal\n{rows}", "ratings", item=item).items
        assert sum(each.noise.sum() for each in items.values()) == 2 * sum(range(3, 253))
    assert items["s124"].noise.tolist() == [251 + 252] * 2
