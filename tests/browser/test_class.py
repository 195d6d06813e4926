"""Students send or hand in their results, and the lecturer's figure pools them."""

import re
import subprocess
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

import rocviz
from tests.browser.driver import Driver
from tests.browser.inspection import axe_violations, layout_faults
from tests.proxy import Proxy
from tests.students import code, students
from tests.support import serving

PHONE = {"width": 360, "height": 740, "has_touch": True, "tolerate": "ERR_"}


def link_of(counts):
    cells = [f"{round}_{cell}" for round in ("cautious", "bold") for cell in ("tp", "fp", "fn", "tn")]
    values = dict(zip(cells, counts, strict=False))
    values |= {"lines_yes": ",".join(map(str, counts[8:15])), "lines_no": ",".join(map(str, counts[15:]))}
    return "#" + "&".join(f"observer.{name}={value}" for name, value in values.items())


def shows(figure, rows):
    """Wait until the figure has the numbers that Python gives for these rows."""
    state = rocviz.Classroom(results=np.ravel(rows).astype(int))
    expect(figure.find("[data-readout=observers]")).to_have_text(str(len(rows)), timeout=20_000)
    expect(figure.find("[data-readout=mean_d_prime]")).to_have_text(
        f"{state.mean_d_prime:.2f}".replace("nan", "undefined")
    )
    assert figure.readout("tau") == pytest.approx(state.tau, nan_ok=True)


def test_a_class_sends_through_a_dropped_connection_and_a_restart(visit, tmp_path):
    first, second, changed = students(3)
    command = ("rocviz", "serve", "--class", "--chapters", "13", "--port", "{port}")
    with serving(*command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as (server, url):
        port, (_, own, _, _, advice) = urlsplit(url).port, [server.stdout.readline() for _ in range(5)]
        assert "--address 0.0.0.0" in advice
        hall = visit(re.search(r"http\S+", own)[0], 1280, 720, tolerate="ERR_")
        assert hall.url == f"http://localhost:{port}/class"
        board = Driver(hall, "class")
        expect(hall.get_by_role("link", name=f"localhost:{port}/join")).to_be_visible()

        in_lesson = Driver(visit(f"{url}/explorable{link_of(first)}", tolerate="ERR_|ebsocket|WebSocket"), "observer")
        shows(board, [])
        in_lesson.button("Send to the class").click()
        shows(board, [first])
        in_lesson.page.close()
        with Proxy(port) as proxy:
            phone = Driver(visit(f"http://127.0.0.1:{proxy.port}/join{link_of(second)}", **PHONE), "observer")
            assert layout_faults(phone.page) == []
            proxy.refuses = True
            proxy.cut()
            phone.button("Send to the class").tap()
            expect(phone.root.get_by_text("Not sent yet")).to_be_visible()
            proxy.refuses = False
            expect(phone.root.get_by_text("Sent: your counts")).to_be_visible()
            shows(board, [first, second])
            server.kill()
            expect(hall.get_by_text("The server cannot be reached")).to_be_visible()
            phone.page.evaluate("hash => (location.hash = hash)", link_of(changed))
            phone.button("Send to the class").tap()

            with serving(*command, cwd=tmp_path, port=port):
                expect(phone.root.get_by_text("Sent: your counts")).to_be_visible(timeout=20_000)
                shows(board, [first, changed])
                assert (urlsplit(hall.url).fragment, axe_violations(hall)) == ("", [])
                assert phone.page.request.delete(f"{url}/class/results").status == 403
                assert ">Clear<" not in phone.page.request.get(f"{url}/class").text()
                assert phone.page.request.post(f"{url}/class/results", form={"sender": "a"}).status == 400
                assert code(changed) in hall.request.get(f"{url}/class/results.csv").text()
                (tmp_path / "class.html").write_text(hall.request.get(f"{url}/class/results.html").text())

                hall.get_by_role("button", name="Clear").dblclick()
                hall.wait_for_timeout(500)
                shows(board, [first, changed])
                hall.get_by_role("button", name="Remove all results?").click()
                shows(board, [])
    shows(Driver(visit((tmp_path / "class.html").as_uri()), "class"), [first, changed])


def test_with_no_server_results_are_copied_and_pasted_and_saved_files_pool_too(visit, export):
    mine, *others = students(4)
    student = Driver(visit(export("observer") + link_of(mine)), "observer")
    assert student.button("Send to the class").is_hidden()
    student.button("Copy my result").click()
    copied = student.find(".rv-result input").input_value()
    assert copied == code(mine)
    with student.page.expect_download() as download:
        student.button("Save my counts").click()

    figure = Driver(visit(export("class")), "class")
    column = ["Your result", f'"{copied}"', "", *map(code, others), code(mine)[:-4]]
    figure.find("textarea[name=results]").fill("\n".join(column))
    shows(figure, [mine, *others])
    expect(figure.root.get_by_text("left out: 1, 7")).to_be_visible()
    figure.find("[type=file]").set_input_files(download.value.path())
    everyone = [mine, *others, [*mine[:8], *[0] * 14]]
    shows(figure, everyone)
    figure.button("Reset").click()
    figure.address()
    figure.page.reload()
    shows(Driver(figure.page, "class"), everyone)


def test_the_observer_pauses_counts_a_double_click_once_and_asks_before_it_wipes(visit, export):
    figure = Driver(visit(export("observer")), "observer")
    assert "undefined" not in figure.root.inner_text()
    figure.button("Yes (Y)").dblclick()
    assert "Display 2 of 48" in figure.find(".rv-prompt").inner_text()
    for _ in range(30):
        figure.page.keyboard.press("n")
    assert "cautious round is done" in figure.find(".rv-prompt").inner_text()
    figure.button("Reset").dblclick()
    figure.button("Start the bold round").click()
    assert "Display 25 of 48" in figure.find(".rv-prompt").inner_text()

    figure.button("Second task").click()
    lengths = "['upright', 'flat'].map(name => +document.querySelector(`[data-number=${name}]`).value)"
    for _ in range(35):
        upright, flat = figure.page.evaluate(lengths)
        figure.page.keyboard.press("y" if upright / flat > 0.91 else "n")
    assert figure.readout("threshold") == pytest.approx(-9, abs=0.2)
    assert figure.readout("tpr") + figure.readout("fpr") == pytest.approx(1 / 12)
