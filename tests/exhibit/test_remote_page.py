"""The staff's page in a real browser, against a real exhibit."""

from playwright.sync_api import expect

from tests.desktop import Desktop, wait_for
from tests.exhibit.staff_jobs import ODD_NAME, jobs, start_exhibit
from tests.phone import PHONE, browser

SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, input, select, summary")]
    .filter((each) => each.offsetParent && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""


def test_staff_do_every_job_from_a_phone(home):
    expect.set_options(timeout=60_000)
    with Desktop((240, 160)) as desktop, browser() as chromium:
        exhibit, address = start_exhibit(desktop, home, "--count", 3000)
        page, asked, errors = chromium.new_page(**PHONE), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        expect(page.get_by_role("img", name="The wall, live")).to_have_js_property("naturalWidth", 240)
        expect(page.get_by_role("button", name=f"Play {ODD_NAME}")).to_have_text(ODD_NAME)
        expect(page.locator("#faults")).to_contain_text("Check that the camera is plugged in")
        expect(page.locator("#faults")).to_contain_text(f"{ODD_NAME}x")
        assert not page.evaluate(SMALL_TARGETS) and page.evaluate("document.body.scrollWidth") == 360

        desktop.xdotool("mousemove", 100, 80, "mousedown", 1)
        expect(page.locator("#players")).to_have_text("1 player")
        desktop.xdotool("mouseup", 1)

        for _, do, is_done in jobs(page, desktop):
            do()
            wait_for(is_done)

        page.get_by_role("link", name="Visitor report").click()
        expect(page.locator("body")).to_contain_text("Uptime", ignore_case=True)
        page.go_back()
        exhibit.terminate()
        expect(page.get_by_role("status")).to_have_text("No connection")
        expect(page.get_by_role("button", name="Black out")).to_be_disabled()
        assert exhibit.wait() == 0
    assert not errors and all(url.startswith((address, "data:")) for url in asked)
    log = (home / "logs/exhibit.log").read_text()
    assert "Staff, from 127.0.0.1: holding classic" in log and address[-32:] not in log and "/9j/" not in log
    assert not (home / "drafts").exists()
