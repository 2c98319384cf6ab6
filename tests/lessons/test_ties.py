"""Every claim that “Ties” makes."""

from collections import Counter

import pytest
from sklearn.neighbors import KNeighborsClassifier

from datasets.worked import CASCADE, DISTANCE_TIE, TELECOM, VOTING_TIE
from knn_lab.lessons.step import worded
from knn_lab.lessons.ties import answers as ties
from knn_lab.lessons.ties import boards, course, course_sheets, sheets
from knn_lab.lessons.ties.compute.ties import (
    TOOLS,
    draw_odds,
    flipping_order,
    mixed_points,
    next_tie,
    rounds,
    shuffled,
    sklearn_answer,
    tied_share,
)
from knn_lab.lessons.ties.steps import STEPS
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.scene import Scene
from tests.lessons.visits import arriving, by_slug, opened


def model_of(case, **settings):
    return Scene(given=case.points, k=case.k, **settings).model


def spots(case):
    return list(map(tuple, lattice_over(case.points.window, case.snap).positions.tolist()))


def answers(sheet):
    return {line["value"]: line["result"][-1] for line in sheet["lines"]}


RING, RING_AT = model_of(DISTANCE_TIE), DISTANCE_TIE.query


def test_three_candidates_tie_for_fifth_place_behind_four_clear_neighbors():
    found = RING.with_rules(distance_ties="all").explain(RING_AT)
    assert found.distances[3] < 4
    assert found.distances[4:].tolist() == [5, 5, 5]
    assert found.tally == {"Circle": 3, "Star": 4}


def test_the_first_row_and_all_of_them_disagree():
    shown = answers(sheets.distance_rules(RING, RING_AT))
    assert (shown["first"], shown["all"]) == ("Circle", "Star")


def test_the_stated_odds_are_those_of_the_random_rule():
    assert draw_odds(RING, RING_AT) == pytest.approx({"Circle": 1 / 3, "Star": 2 / 3})
    draws = (RING.with_rules(distance_ties="random", seed=seed) for seed in range(900))
    wins = Counter(model.explain(RING_AT).prediction for model in draws)
    assert wins["Star"] / 900 == pytest.approx(2 / 3, abs=0.04)


def test_at_every_tie_that_the_button_visits_each_shuffle_flips_the_verdict():
    tied = [at for at in spots(DISTANCE_TIE) if RING.explain(at).distance_tie_matters]
    assert len(tied) >= 5
    for query in tied:
        order = 0
        for _ in range(4):
            before = shuffled(RING, order).explain(query).prediction
            order = flipping_order(RING, query, order)
            assert shuffled(RING, order).explain(query).prediction != before


def test_a_shuffle_moves_no_point_and_leaves_all_vote_alone():
    def rows(model):
        return list(zip(model.X.tolist(), model.points.y.tolist(), strict=True))

    everyone = RING.with_rules(distance_ties="all")
    other = shuffled(everyone, 7)
    assert rows(other) != rows(RING)
    assert sorted(rows(other)) == sorted(rows(RING))
    assert (other.classify(spots(DISTANCE_TIE)) == everyone.classify(spots(DISTANCE_TIE))).all()


def test_a_tie_called_harmless_is_harmless():
    written = {at: sheets.distance_rules(RING, at) for at in spots(DISTANCE_TIE)}
    harmless = [at for at, sheet in written.items() if "harmless" in sheet["note"]]
    assert harmless
    for at in harmless:
        assert len(set(answers(written[at]).values())) == 1
        assert max(draw_odds(RING, at).values()) == 1


@pytest.mark.parametrize(
    ("case", "kind", "flag"),
    [
        (DISTANCE_TIE, "distance", "distance_tie_matters"),
        (VOTING_TIE, "vote", "vote_tie"),
        (CASCADE, "vote", "vote_tie"),
    ],
)
def test_next_tie_visits_every_tie_once_and_comes_back(case, kind, flag):
    model, visited = model_of(case), [case.query]
    found = {at: model.explain(at) for at in spots(case)}
    tied = [at for at, each in found.items() if getattr(each, flag) and each.distances[0] > 0]
    for _ in tied:
        visited.append(next_tie(model, case.snap, visited[-1], kind))
    assert sorted(visited[1:]) == sorted(tied)
    assert visited[-1] == case.query
    assert next_tie(model, case.snap, (1e9, 1e9), kind) in tied


def test_there_is_no_next_tie_where_nothing_ties():
    assert next_tie(RING, DISTANCE_TIE.snap, RING_AT, "vote") is None


def test_the_voting_rules_disagree_on_three_to_three():
    model = model_of(VOTING_TIE)
    assert model.explain(VOTING_TIE.query).tally == {"Circle": 3, "Star": 3}
    shown = answers(sheets.vote_rules(model, VOTING_TIE.query))
    del shown["random"]
    assert shown == {
        "first-label": "Circle",
        "nearest": "Star",
        "weighted": "Circle",
        "shrink": "Star",
        "abstain": "No answer",
    }


def test_a_random_draw_gives_each_tied_class_one_chance_in_two():
    draws = (model_of(VOTING_TIE, vties="random", draw=draw) for draw in range(600))
    wins = Counter(model.explain(VOTING_TIE.query).prediction for model in draws)
    assert wins["Star"] / 600 == pytest.approx(1 / 2, abs=0.05)


@pytest.mark.parametrize(
    ("case", "write", "setting"),
    [(DISTANCE_TIE, sheets.distance_rules, "dties"), (VOTING_TIE, sheets.vote_rules, "vties")],
)
def test_each_line_agrees_with_the_board_under_its_rule_everywhere(case, write, setting):
    shown = [answers(write(model_of(case, draw=3), at)) for at in spots(case)]
    for rule in shown[0]:
        on_board = model_of(case, draw=3, **{setting: rule}).classify(spots(case))
        assert [each[rule] for each in shown] == [label or "No answer" for label in on_board]


def test_the_cascade_ties_on_votes_and_on_weights_and_ends_at_k_5():
    (count, weights, shrunk), voters = rounds(model_of(CASCADE), CASCADE.query, sheets.ROUNDS)
    assert count.tally == {"Circle": 3, "Star": 3}
    assert weights.tally == pytest.approx({"Circle": 2 / 3, "Star": 2 / 3})
    assert (shrunk.k, shrunk.leaders) == (5, ("Star",))
    assert voters.distances.tolist() == [2, 3, 4, 10, 12]


def test_the_cascade_ends_within_its_rounds_everywhere():
    model = model_of(CASCADE)
    winners = model.with_rules(vote_ties="weighted").classify(spots(CASCADE))
    for at, winner in zip(spots(CASCADE), winners, strict=True):
        assert sheets.cascade(model, at, sheets.ROUNDS)["heading"].startswith(f"{winner} wins")


def test_scikit_learn_gives_the_telecom_tie_to_the_alphabet_not_to_the_nearest():
    found = model_of(TELECOM).explain(TELECOM.query)
    assert found.tally == {"Basic": 1, "E": 1, "Plus": 1}
    assert TELECOM.points.labels[found.neighbors].tolist() == ["E", "Plus", "Basic"]
    assert answers(sheets.renaming(model_of(TELECOM), TELECOM.query)) == {
        "basic": "Basic",
        "starter": "E",
        "weighted": "E",
    }


@pytest.mark.parametrize("run", sheets.RUNS)
def test_the_board_agrees_with_scikit_learn_on_the_telecom_grid_and_off_it(run):
    _, case, weights = sheets.RUNS[run]
    asked = [*spots(case), (33.3, 51_234.0)]
    ours = model_of(case, w=float(weights == "distance")).classify(asked)
    assert [sklearn_answer(case, at, weights) for at in asked] == ours.tolist()


def test_an_odd_k_clears_voting_ties_for_two_classes_but_not_for_three():
    two, three = (tied_share(Scene(given=mixed_points(n)).model, boards.KS) for n in (2, 3))
    assert set(two[::2]) == {0}
    assert min(two[1::2]) > 0.03
    assert three[0] == 0  # one voter cannot tie
    assert min(three[1:]) > 0.03
    assert max(*two, *three) < boards.SHARE_TICKS[-1]


def test_the_tools_mirrors_disagree_on_the_distance_tie():
    shown = answers(sheets.tools(RING, RING_AT))
    assert shown == {"sklearn": "Circle", "r": "Star", "weka": "Star", "matlab": "Circle"}
    assert sklearn_answer(DISTANCE_TIE, RING_AT) == shown["sklearn"]


def test_scikit_learn_keeps_exactly_k_and_its_answer_depends_on_row_order():
    seen = set()
    for order in range(12):
        points = shuffled(RING, order).points
        fitted = KNeighborsClassifier(5).fit(points.X, points.labels)
        assert fitted.predict_proba([RING_AT]).max() == 3 / 5
        seen.add(fitted.predict([RING_AT])[0])
    assert seen == {"Circle", "Star"}


def test_scikit_learns_mirror_matches_it_on_tied_votes():
    mirror = TOOLS["sklearn"].mirror(model_of(VOTING_TIE))
    found = {at: mirror.explain(at) for at in spots(VOTING_TIE)}
    tied = [at for at, each in found.items() if each.vote_tie and not each.distance_tie]
    assert len(tied) > 20
    assert [sklearn_answer(VOTING_TIE, at) for at in tied] == [found[at].prediction for at in tied]


@pytest.mark.parametrize(
    ("slug", "link", "answer"),
    [
        ("last_place", {}, course.EITHER),
        ("last_place", {"x": "192"}, "Adelie"),
        ("distance", {}, ties.DEPENDS),
        ("distance", {"x": "12", "y": "3"}, "Star"),
        ("voting", {}, ties.DEPENDS),
        ("voting", {"x": "3"}, "Circle"),
        ("cascade", {}, ties.STILL_TIED),
        ("cascade", {"x": "16", "y": "14"}, "Star"),
        ("odd", {}, "Basic"),
        ("area", {}, "With three classes"),
        ("tools", {}, ties.DIFFER),
        ("tools", {"x": "12", "y": "3"}, ties.AGREE),
    ],
)
def test_each_guess_has_the_answer_that_the_board_gives(slug, link, answer):
    step = by_slug(STEPS)[slug]
    page, notices = arriving(step, link)
    assert not notices
    assert step.guess.answer(page) == answer
    assert answer in step.guess.options


def test_the_cascades_takeaway_names_the_winner_wherever_the_test_point_is():
    step, model = by_slug(STEPS)["cascade"], model_of(CASCADE, vties="weighted")
    for x, y in spots(CASCADE):
        takeaway = step.takeaway(opened(step, {"x": str(x), "y": str(y)}))
        assert f"{model.explain((x, y)).prediction} wins" in takeaway


@pytest.mark.parametrize(("k", "shown"), [(1, 3), (4, 3), (7, 7)])
def test_the_reveal_shows_three_classes_tying_at_an_odd_k(k, shown):
    step = by_slug(STEPS)["area"]
    page = opened(step, {"k": str(k), "classes": "2"})
    assert step.guess.proof(page) == {"classes": 3, "k": shown}


def at_every_spot(slug, case, **link):
    step = by_slug(STEPS)[slug]
    for x, y in spots(case):
        page = opened(step, {"x": str(x), "y": str(y), **link})
        yield step, page, page.scene.model.explain((x, y))


def reply(step, page, text):
    return worded(step.guess.options[text].reply, page)


def test_one_penguin_of_each_species_ties_for_the_place_that_decides():
    case = course.LAST_PLACE
    found = model_of(case).explain(case.query)
    assert Counter(case.points.labels[found.neighbors[:4]]) == {"Adelie": 2, "Chinstrap": 2}
    assert case.points.labels[list(found.distance_tie)].tolist() == ["Adelie", "Chinstrap"]
    sheet = course_sheets.both_orders(model_of(case), case.query, "written")
    assert answers(sheet) == {"written": "Adelie", "reversed": "Chinstrap"}


def test_the_order_of_the_list_is_said_to_matter_only_where_it_does():
    for step, page, found in at_every_spot("last_place", course.LAST_PLACE):
        sheet = course_sheets.both_orders(page.scene.model, page.scene.query, "written")
        differ = len(set(answers(sheet).values())) > 1
        assert ("two answers" in sheet["note"]) == differ
        assert ("No tie" in sheet["note"]) == (not found.distance_tie)
        assert ("Two species are on the ring" in reply(step, page, course.EITHER)) == differ
        assert step.guess.answer(page) in step.guess.options


def test_the_goal_is_met_at_every_even_split_and_the_hint_counts_right_elsewhere():
    for step, page, found in at_every_spot("tied_vote", course.TIED_VOTE):
        most, *others = sorted(found.tally.values(), reverse=True)
        assert step.goal.met(page) == (most in others)
        if most not in others:
            assert f"{found.prediction} has {most:g} of the 4" in step.goal.hint(page)


def test_show_me_leads_to_a_draw_on_which_the_rules_disagree():
    step = by_slug(STEPS)["tied_vote"]
    page = opened(step)
    assert not step.goal.met(page)
    page.set(**step.goal.solution(page))
    assert answers(course_sheets.simple_rules(page.scene.model, page.scene.query)) == {
        "first-label": "Adelie",
        "nearest": "Chinstrap",
        "shrink": "Chinstrap",
    }


@pytest.mark.parametrize(
    ("slug", "spec"),
    [("last_place", course.last_place), ("distance", boards.distance), ("voting", boards.voting)],
)
def test_a_wrong_guess_is_shown_winning_under_one_rule(slug, spec):
    step = by_slug(STEPS)[slug]
    for option in step.guess.choices[:2]:
        page = opened(step)
        page.set(**option.shows)
        assert spec(page).panels[0].model.explain(page.scene.query).prediction == option.text


def test_the_replies_count_the_votes_wherever_the_test_point_is():
    for step, page, found in at_every_spot("voting", VOTING_TIE):
        assert f"Star has {found.tally.get('Star', 0):g} of the 6" in reply(step, page, "Star")
        even = found.tally == {"Circle": 3, "Star": 3}
        assert ("3 to 3" in reply(step, page, ties.DEPENDS)) == even
    for step, page, found in at_every_spot("odd", TELECOM):
        one_each = set(found.tally.values()) == {1}
        assert ("first in the alphabet" in reply(step, page, "Basic")) == one_each
    for step, page, _ in at_every_spot("distance", DISTANCE_TIE):
        if "same class wins" in reply(step, page, "Star"):
            assert max(draw_odds(RING, page.scene.query).values()) == 1


def test_the_sheet_announces_every_second_tie():
    model, met = model_of(VOTING_TIE), []
    for at in spots(VOTING_TIE):
        sheet = sheets.vote_rules(model, at)
        for line in sheet["lines"]:
            again = bool(model.with_rules(vote_ties=line["value"]).explain(at).second_tie)
            assert (line["work"] == ["by row order"]) == again
            assert (line["head"][0] in sheet["note"]) == again
            met += [(at, line["value"])] * again
    assert {((8, 5), "nearest"), ((8, 5), "shrink")} <= set(met)


def test_the_cascade_explains_a_distance_of_zero():
    assert sheets.cascade(model_of(CASCADE), (18, 12), 2)["note"] == sheets.ON_A_POINT


def test_two_classes_leave_no_hatching_at_k_3():
    model = Scene(given=mixed_points(2)).model
    found = model.each_k(lattice_over(model.points.window).positions, [3])
    assert not (found.vote_tie | found.distance_tie).any()


def test_wekas_default_scaling_undoes_the_tie():
    scaled = model_of(DISTANCE_TIE, scale="minmax").explain(RING_AT)
    assert not scaled.distance_tie


def test_scikit_learns_line_is_what_it_really_predicts_all_over_the_board():
    for at in spots(DISTANCE_TIE):
        assert answers(sheets.tools(RING, at))["sklearn"] == sklearn_answer(DISTANCE_TIE, at)
