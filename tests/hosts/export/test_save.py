import ntpath
import re

import pytest

import rocviz
from rocviz.browser import files
from tests.support import run

ROWS = "label,score\n0,0.1\n0,0.4\n1,0.35\n1,0.8\n"


@pytest.mark.parametrize("name", ["01-criterion.md", "plugin.py", "other.csv", "x.jpg", "x.html.bak", "html"])
def test_a_file_that_is_not_a_page_is_refused_before_any_work_and_kept(tmp_path, name):
    mine, link, unreadable = tmp_path / name, tmp_path / "link.html", tmp_path / "empty.csv"
    mine.write_text("mine")
    link.symlink_to(mine)
    unreadable.touch()
    for target, cause in [(mine, "must end in .html"), (link, "is a link to")]:
        for command in [
            ("export", "no-such-figure"),
            *((c, unreadable) for c in ("scores", "trials", "ratings")),
        ]:
            result = run(*command, "-o", target)
            assert (result.exit_code, result.stdout) == (2, "")
            assert cause in result.stderr
        with pytest.raises(rocviz.InputError, match=cause):
            rocviz.figure("counts").save(target, assets=tmp_path / "assets")
    assert mine.read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 3


def test_a_plugin_with_the_name_of_a_page_is_kept(tmp_path):
    plugin = tmp_path / "plugin.html"
    plugin.write_text("pass")
    assert run("export", "counts", "--plugin", plugin, "-o", plugin).exit_code == 2
    assert plugin.read_text() == "pass"


def test_a_missing_folder_is_made_and_an_older_page_replaced(tmp_path):
    target = tmp_path / "week 1/figures/Counts.HTML"
    for title in ("First", "Second"):
        assert run("export", "counts", "-o", target, "--title", title).exit_code == 0
        assert f"<title>{title}</title>" in target.read_text(encoding="utf-8")


def test_a_file_in_the_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "notes").write_text("mine")
    result = run("export", "counts", "-o", tmp_path / "notes/counts.html")
    assert (result.exit_code, (tmp_path / "notes").read_text()) == (2, "mine")
    assert "Cannot write" in result.stderr


def test_assets_on_another_windows_drive_are_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.path.relpath", ntpath.relpath)
    result = run("export", "counts", "-o", "C:/talk/counts.html", "--assets", "D:/assets")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "same drive" in result.stderr


def test_saving_scores_says_that_the_page_holds_them(tmp_path):
    (tmp_path / "rows.csv").write_text(ROWS)
    result = run("scores", tmp_path / "rows.csv", "--label=label", "--score=score", "-o", tmp_path / "rows.html")
    assert "up to 2,000 rows, every score" in result.output


def test_an_export_carries_each_vendored_licence_once(tmp_path):
    run("export", "counts", "-o", tmp_path / "counts.html")
    page = " ".join(re.sub(r"(?m)^ \*", "", (tmp_path / "counts.html").read_text(encoding="utf-8")).split())
    for name in ("special", "fonts"):
        for line in files.read(f"vendor/{name}.LICENSE.txt").splitlines():
            assert line.startswith(("@stdlib/", "==")) or " ".join(line.split()) in page
    for words in ("END OF TERMS AND CONDITIONS", "Boost Software License - Version", "Neither the name of Anaconda"):
        assert page.count(words) == 1
