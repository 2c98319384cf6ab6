"""“Scaling”, done as a student would."""

import pytest
from playwright.sync_api import expect

from datasets.scaling import CUSTOMERS
from knn_lab.lessons.scaling.compute.weighing import PENGUINS

# Whether the ring that marks a changed neighbor is drawn around each of some training points.
RINGED = """(element, spots) => {
  const { plot } = element;
  const radius = plot.zoom * 8 * 1.4 + 5;
  return spots.map((spot) => [1, 3, 5, 7].every((eighth) => {
    const [x, y] = plot.toPixel(...spot);
    const angle = (eighth * Math.PI) / 4;
    const at = [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    const pixel = plot.layers.neighborhood.getImageData(...at.map((v) => v * plot.density), 1, 1);
    return pixel.data[3] > 150;
  }));
}"""


def ringed(me, panel):
    plot = me.board.locator(".plot").nth(panel)
    me.page.evaluate("() => new Promise(requestAnimationFrame)")
    flags = plot.evaluate(RINGED, CUSTOMERS.points.X.tolist())
    return [row for row, flag in enumerate(flags) if flag]


def choose(me, name):
    me.board.get_by_role("radio", name=name).check()
    me.settle()


# The plot's pixels for one unit across and for one unit up, once they have stopped changing.
UNIT_LENGTHS = """async ({ plot }, [across, up]) => {
  const frame = () => new Promise(requestAnimationFrame);
  for (let last; last !== plot.version; await frame().then(frame).then(frame)) last = plot.version;
  const [from, to] = [plot.toPixel(0, 0), plot.toPixel(across, up)];
  return [to[0] - from[0], from[1] - to[1]];
}"""


def unit_lengths(me, units=(1, 1)):
    return me.board.locator(".plot").evaluate(UNIT_LENGTHS, units)


def test_grams_make_bands_and_the_cloud_collapses_and_opens_again(visit):
    me = visit("/scaling")
    me.press("Flat bands")
    expect(me.board.get_by_role("radio", name="Kilograms")).to_be_checked()
    me.press("Upright bands")
    expect(me.board.locator(".shares")).to_contain_text("Mass 100% Bill 0%")
    me.expect_verdict("Adelie")

    me.press("Next")
    plot = me.board.locator(".plot").element_handle()
    me.page.wait_for_function("({ plot }) => plot.window[3] > 1000", arg=plot)
    gram, millimeter = unit_lengths(me)
    assert gram == pytest.approx(millimeter)
    choose(me, "Kilograms")
    expect(me.page.get_by_text("Goal reached")).to_have_count(0)
    choose(me, "Z-score")
    expect(me.page.get_by_text("Goal reached")).to_be_visible()
    expect(me.board.locator(".before-after")).to_contain_text("−0.59")
    across, up = unit_lengths(me, PENGUINS.X.std(axis=0).tolist())
    assert across == pytest.approx(up)
    me.expect_verdict("Chinstrap")
    me.drag((5400, 48))
    me.expect_verdict("Gentoo")

    me.page.emulate_media(reduced_motion="reduce")
    choose(me, "Fit to screen")
    assert plot.evaluate("({ plot }) => plot.window") == list(PENGUINS.window)
    assert me.params["axes"] == "convenient"


def test_a_student_breaks_knn_with_units_and_mends_it_with_a_scaler(visit):
    me = visit("/scaling?step=units")
    page, shares, gauges = me.page, me.board.locator(".shares"), me.board.locator(".gauge b")

    me.expect_verdict("?", panel=1)
    expect(shares).to_have_count(0)
    me.press("Different plan")
    expect(page.get_by_text("Right.")).to_be_visible()
    me.expect_verdict("Plus")
    me.expect_verdict("Basic", panel=1)
    expect(shares).to_contain_text(["Age 0% Income 100%", "Age 95% Income 5%"])
    assert (ringed(me, 0), ringed(me, 1)) == ([3, 4, 5], [0, 1, 2])

    me.drag((44, 62_000), release=False)  # the marks and the bars follow before any release
    expect(shares.last).to_contain_text("Age 58% Income 42%")  # 1,526 against 1,114
    assert (ringed(me, 0), ringed(me, 1)) == ([], [])
    page.mouse.move(*me.pixel(60, 41_000))
    me.expect_verdict("Plus", panel=1)
    assert (ringed(me, 0), ringed(me, 1)) == ([0, 2], [3, 5])
    page.mouse.up()
    me.settle()
    me.drag((58, 44_000))
    me.expect_verdict("Basic")
    me.expect_verdict("Plus", panel=1)
    expect(page.get_by_text("Basic in dollars and Plus in thousands")).to_be_visible()
    choose(me, "Dollars")
    me.expect_verdict("Basic", panel=1)
    assert (ringed(me, 1), me.params["units"]) == ([], "dollars")

    me.press("Next")
    expect(gauges).to_have_count(0)
    me.press("About 9 in 10")
    expect(page.get_by_text("Not quite.")).to_be_visible()
    me.press("A coin flip")
    expect(gauges).to_have_text(["50%", "93%"])
    choose(me, "None")
    expect(gauges).to_have_text(["50%", "50%"])
    me.slide("Loudness", "× 1")
    expect(gauges).to_have_text(["93%", "93%"])
    expect(page.get_by_text("With noise × 1, raw KNN gets 93% right.")).to_be_visible()

    me.press("Next")
    me.press("All three")
    working = me.board.locator(".working")
    expect(working).to_contain_text("Age: (28 − 42.67) / 15.89 = −0.92")
    choose(me, "Min-max")
    me.drag((43, 49_000), release=False)
    expect(working).to_contain_text("Age: (43 − 24) / 38 = 0.5")
    expect(working).to_contain_text("Income: (49,000 − 42,000) / 14,000 = 0.5")
    page.mouse.up()
    me.settle()

    me.press("Next")
    me.press("Robust")
    expect(gauges).to_have_text(["69%", "54%", "92%"])
    me.slide("Outlier at", "20")
    expect(gauges).to_have_text(["92%"] * 3)
    expect(page.get_by_text("z-score gets 92%, min-max 92% and robust 92%")).to_be_visible()

    me.press("Next")
    expect(page.get_by_text("94.9%")).to_have_count(0)
    me.press("Only wine")
    expect(page.get_by_role("heading", name="Wine: 69.1% raw → 94.9% scaled")).to_be_visible()
    expect(page.get_by_text("Raw: scikit-learn gets 97.3%")).to_be_visible()
    me.press("Robust")
    expect(page.get_by_text("iris loses 3.4 points")).to_be_visible()

    me.press("Next")
    me.press("Under 3")
    expect(page.get_by_role("heading", name="94.9% honest, 95.5% peeking")).to_be_visible()
    me.press("Iris")
    page.get_by_role("slider", name="k").press("ArrowRight")
    me.settle()
    assert me.params == {"step": "leak", "table": "iris", "k": "6", "reveal": "1"}


def test_on_a_phone_a_link_restores_the_step_and_the_slider_stays_beside_the_first_board(visit):
    me = visit("/scaling?step=noise&loud=100&scale=robust&reveal=1", phone=True)
    expect(me.board.locator(".gauge b")).to_have_text(["62%", "92%"])
    expect(me.board.get_by_role("radio", name="Robust")).to_be_checked()
    me.page.touchscreen.tap(*me.pixel(0, 2))
    me.settle()
    assert me.position == (0, 2)
    expect(me.slider("Loudness")).to_be_in_viewport()
