"""The lesson on choosing k, as a student does it."""

from pathlib import Path

from playwright.sync_api import expect

from knn_core import Rules
from knn_lab.lessons.choosing_k.boards import SEED
from knn_lab.lessons.choosing_k.compute import tuning
from knn_lab.lessons.choosing_k.compute.exercise import exercise
from knn_lab.lessons.choosing_k.compute.wave_scores import k_curves

# Moves the slider, and reads the board in the very next frame.
SCRUB = """async (slider, stop) => {
  slider.value = stop;
  slider.dispatchEvent(new Event("input"));
  await new Promise(requestAnimationFrame);
  const root = slider.getRootNode();
  return [root.querySelector(".figures").textContent, root.querySelector(".marker").style.left];
}"""

COUNT_FLIGHTS = """() => {
  const { animate } = Element.prototype;
  globalThis.flights = 0;
  Element.prototype.animate = function (...how) {
    flights += this.matches(".swatch");
    return animate.apply(this, how);
  };
}"""


def text(student):
    return student.page.locator(".stMainBlockContainer")


def drawing(student):
    return student.board.locator(".plot canvas").nth(1).evaluate("canvas => canvas.toDataURL()")


def slide_k(student, stops):
    for _ in range(stops):
        student.page.get_by_role("slider", name="k").press("ArrowRight")
        student.settle()


def double_click(student, name):
    """Slowly enough that the page has changed before the second click lands."""
    button = student.page.get_by_role("button", name=name)
    button.hover()
    for count in 1, 2:
        student.page.mouse.down(click_count=count)
        student.page.mouse.up(click_count=count)
        student.settle()


def test_the_penguins_are_dealt_and_k_is_chosen_and_the_test_set_stays_open(visit):
    student = visit("/choosing_k")
    piles = student.board.locator(".pile")
    student.press("Most of them")
    expect(piles).to_contain_text(["200 of 200 right"])
    student.page.evaluate(COUNT_FLIGHTS)
    student.press("All of them")
    expect(piles).to_contain_text(["120 of 120 right", "36 of 40 right", "40 sealed"])
    expect(piles.locator('[data-sign="✕"]')).to_have_count(4)
    assert student.page.evaluate("flights") == 200

    student.press("Next")
    expect(text(student)).to_contain_text("memorized the mistakes")
    student.slider("k").press("End")
    expect(text(student)).to_contain_text("At k = 120 faraway penguins")
    student.slider("k").fill("5")
    expect(text(student)).to_contain_text("Goal reached")

    student.press("Next")
    before = drawing(student)
    student.board.get_by_role("button", name="Round 3").click()
    student.settle()
    assert drawing(student) != before
    student.slide("k", "5")
    unopened = student.page.url
    double_click(student, "Lock in and score")
    result = student.board.locator(".opened")
    expect(result).to_contain_text("k = 5")
    expect(student.board.get_by_role("row", name="Chinstrap").last).to_contain_text("88%")
    assert "split" not in student.params
    student.press("Reset")
    expect(result).to_contain_text("k = 5")
    student.page.goto(unopened.replace("k=5", "k=21"))
    expect(result).to_contain_text("k = 5")
    expect(text(student)).to_contain_text("38 of the 40 test penguins right with k = 5")
    student.press("Try a new split")
    expect(student.slider("k")).to_be_visible()
    expect(text(student)).not_to_contain_text("Goal reached")


def test_scrubbing_samples_and_folds(visit):
    student = visit("/choosing_k?step=scrub")
    expect(student.board).not_to_contain_text("accuracy")
    student.press("k = 101")
    expect(student.slider("k")).to_have_attribute("aria-valuetext", "101")
    student.press("k = 9")
    expect(student.slider("k")).to_have_attribute("aria-valuetext", "9")
    [training], [validated] = k_curves(SEED, Rules(k=1), (11,))
    figures, left = student.slider("k").evaluate(SCRUB, 6)
    assert figures.split() == (
        f"Training accuracy {training:.0%} Validation accuracy {validated:.0%}".split()
    )
    assert 0 < float(left.removesuffix("%")) < 100
    student.settle()

    student.press("Next")
    student.press("k = 1")
    student.press("Draw a fresh sample")
    expect(student.board.locator(".title")).to_have_text(["Sample 2", "Sample 3", "Sample 4"])
    student.slider("k").press("End")
    expect(student.board).to_contain_text("Variance: the maps disagree 0%")

    student.press("Next")
    expect(student.board).not_to_contain_text("%")
    student.press("Once")
    student.slide("k", "11")
    expect(student.board).to_contain_text(f"Average accuracy {validated:.0%}")
    student.slide("Round", "3")
    expect(student.board.get_by_role("button", pressed=True)).to_contain_text("Round 3")


def test_the_test_score_comes_once_after_the_choice(visit):
    student = visit("/choosing_k?step=curve&k=9")
    expect(text(student)).not_to_contain_text("Each shuffle's best k")
    student.press("No")
    expect(text(student)).to_contain_text("Each shuffle's best k")
    student.press("Recall")
    student.press("Shuffle the folds")
    slide_k(student, 1)
    trial = tuning.wave_trial(SEED, 1)
    expect(text(student)).to_contain_text(f"{trial.validation.mean('recall', 'Orange')[9]:.1%} ±")
    expect(text(student)).to_contain_text("Test set of 65: sealed")
    double_click(student, "Lock in and score")
    student.page.reload()
    score = trial.testing.mean("recall", "Orange")[9]
    expect(text(student)).to_contain_text(f"Test set of 65: {score:.1%}")
    expect(student.page.get_by_role("slider", name="k")).to_be_disabled()
    student.press("Try a new split")
    expect(text(student)).to_contain_text("Test set of 65: sealed")


def test_back_never_seals_a_test_set_and_each_step_gets_its_own_new_split(visit):
    student = visit("/choosing_k?step=iris&k=9")
    student.press("No")
    unopened = student.page.url
    student.press("Lock in and score")
    student.press("Next")
    student.press("A few flowers")
    student.press("Manhattan")
    slide_k(student, 5)
    student.press("Lock in and score")
    expect(text(student)).to_contain_text("Test set of 45: 93.3%")
    expect(text(student)).to_contain_text("scikit-learn gets 95.6%")
    student.press("Try a new split")
    in_search = student.params["split"]

    student.page.go_back()
    expect(text(student)).to_contain_text("Training accuracy: 97.1%")
    expect(text(student)).to_contain_text("Test set of 45: 95.6%")
    student.page.goto(unopened)
    expect(text(student)).to_contain_text("Test set of 45: 95.6%")
    student.settle()
    stored = student.page.evaluate("Object.values(localStorage).join()")
    assert '"opened:choosing_k/iris":{"42":"k=9"}' in stored
    student.press("Try a new split")
    assert student.params["split"] not in (in_search, "42")


def test_search_and_cancer_on_a_phone(visit):
    student = visit("/choosing_k?step=search", phone=True)
    expect(text(student)).not_to_contain_text("Solution")
    expect(text(student)).to_contain_text("petal length")
    student.press("A few flowers")
    student.press("Manhattan")
    expect(text(student)).to_contain_text("Cross-validated: 95.2%")
    for label, solved in (("Starter notebook", False), ("Solution", True)):
        with student.page.expect_download() as download:
            student.press(label)
        assert Path(download.value.path()).read_bytes() == exercise(solved)

    student.press("Next")
    expect(text(student)).to_contain_text("worst concave points")
    student.page.get_by_text("Choose k", exact=True).tap()
    expect(text(student)).to_contain_text("Three features, k = 20")
    expect(text(student)).not_to_contain_text("of 64")
    student.press("Lower")
    expect(text(student)).to_contain_text("8 of 64 cancers are missed")
    expect(text(student)).to_contain_text("Recall for malignant: 87.5%")


def test_odd_links_still_teach(visit):
    student = visit()
    for step in ("scrub", "variance", "folds"):
        student.open(
            f"/choosing_k?step={step}&reveal=1&k=140&p=inf&w=16&vties=abstain&sample=999999"
        )
        expect(student.board.locator(".side [role=status]")).to_contain_text("%")
    student.open("/choosing_k?step=search&reveal=1&k=4&p=inf")
    expect(text(student)).to_contain_text("“p” must be one of 2, 1")
    expect(text(student)).to_contain_text("Cross-validated: 96.2%")
