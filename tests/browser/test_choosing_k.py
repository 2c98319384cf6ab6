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


def text(student):
    return student.page.locator(".stMainBlockContainer")


def drawing(student):
    return student.board.locator(".plot canvas").nth(1).evaluate("canvas => canvas.toDataURL()")


def slide_k(student, stops):
    for _ in range(stops):
        student.page.get_by_role("slider", name="k").press("ArrowRight")
        student.settle()


def test_scrubbing_samples_and_folds(visit):
    student = visit("/choosing_k")
    expect(student.board).not_to_contain_text("accuracy")
    student.press("k = 1")
    expect(text(student)).to_contain_text("Answer: k = 9")
    expect(student.slider("k")).to_have_attribute("aria-valuetext", "9")
    [training], [validated] = k_curves(SEED, Rules(k=1), (11,))
    figures, left = student.slider("k").evaluate(SCRUB, 6)
    assert figures.split() == (
        f"Training accuracy {training:.0%} Cross-validated accuracy {validated:.0%}".split()
    )
    assert 0 < float(left.removesuffix("%")) < 100
    student.settle()

    student.press("Next")
    student.press("k = 1")
    expect(student.board).to_contain_text("Lowest possible (Bayes): 12%")
    before = drawing(student)
    student.board.get_by_role("button", name="Draw a fresh sample").click()
    student.settle()
    assert student.params["sample"] == "2"
    assert drawing(student) != before
    student.slide("k", "150")
    expect(student.board).to_contain_text("Variance: samples disagree 0%")

    student.press("Next")
    expect(student.board).not_to_contain_text("%")
    student.press("5 to 20")
    student.slide("k", "11")
    expect(student.board).to_contain_text(f"Mean accuracy {validated:.0%}")
    before = drawing(student)
    student.slide("Round", "3")
    assert drawing(student) != before
    expect(student.board.locator("[data-now=true] .name")).to_have_text("3")


def test_the_held_out_score_comes_once_after_the_choice(visit):
    student = visit("/choosing_k?step=curve&k=9")
    expect(text(student)).not_to_contain_text("held-out")
    expect(text(student)).not_to_contain_text("best k")
    student.press("No")
    expect(text(student)).to_contain_text("Each shuffle's best k")
    student.press("Recall")
    student.press("Shuffle the folds")
    slide_k(student, 1)
    trial = tuning.wave_trial(SEED, 1)
    expect(text(student)).to_contain_text(f"{trial.validation.mean('recall', 'Orange')[9]:.1%} ±")
    expect(text(student)).to_contain_text("held-out rows: ?")
    student.press("Lock in and score")
    student.page.reload()
    score = trial.held_out.mean("recall", "Orange")[9]
    expect(text(student)).to_contain_text(f"held-out rows: {score:.1%}")
    expect(student.page.get_by_role("slider", name="k")).to_be_disabled()
    student.press("Start over with new data")
    expect(text(student)).to_contain_text("held-out rows: ?")
    assert student.params["split"] == str(SEED + 1)


def test_iris_and_cancer_on_a_phone(visit):
    student = visit("/choosing_k?step=iris&k=9", phone=True)
    expect(text(student)).to_contain_text("standard error")
    expect(text(student)).not_to_contain_text("Training")
    student.press("No")
    expect(text(student)).not_to_contain_text("Held out")
    student.press("Lock in and score")
    expect(text(student)).to_contain_text("45 held-out rows: 95.6%")

    student.press("Next")
    expect(text(student)).not_to_contain_text("Solution")
    expect(text(student)).to_contain_text("petal length")
    student.press("Under 5 points")
    expect(text(student)).to_contain_text("The Iris step holds out these same rows")
    student.press("Manhattan")
    expect(text(student)).to_contain_text("Cross-validated: 95.2%")
    for label, solved in (("Starter notebook", False), ("Solution", True)):
        with student.page.expect_download() as download:
            student.press(label)
        assert Path(download.value.path()).read_bytes() == exercise(solved)

    student.press("Next")
    expect(text(student)).to_contain_text("worst concave points")
    student.page.get_by_text("Choose k", exact=True).tap()
    expect(text(student)).to_contain_text("k = 19")
    expect(text(student)).not_to_contain_text("of 64")
    student.press("About 1 in 8")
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
