"""Each interactive figure is moved, and what it then shows is compared with the library."""

import re
import time

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.cluster.vq import kmeans2, vq
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import jigen
from jigen_site.browser.frames import FAN, simulated

PAGES = {
    "find_axis": "",
    "turn_axis": "basics/01-why-reduce/",
    "change_unit": "basics/05-scaling/",
    "linked_biplot": "basics/07-loadings/",
    "rebuild_digit": "practice/03-images/",
    "resample": "practice/04-limits/",
    "rotate_factors": "factor/03-rotation/",
    "k_means_steps": "related/01-clustering/",
    "separate_groups": "related/02-discriminant/",
    "block_path": "factor/07-paths/",
}

SCROLLING_ENDS = """async () => {
  for (let y; y !== scrollY; await new Promise((go) => setTimeout(go, 120))) y = scrollY;
}"""


@pytest.fixture
def figure(visit):
    def figure(name, width=1280, **options):
        page = visit(PAGES[name], width, **{"reduced_motion": "reduce", **options})
        root = page.locator(f"[data-figure={name}]")
        root.scroll_into_view_if_needed()
        expect(root.locator(".live")).to_be_visible()
        root.evaluate("(node) => scrollBy(0, node.getBoundingClientRect().top - 60)")
        return root

    return figure


def numbers(locator):
    text = " ".join(locator.all_text_contents()).replace("−", "-")
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)]


def assert_shows(locator, values, digits):
    assert numbers(locator) == pytest.approx(np.ravel(values), abs=0.501 * 10**-digits)


def output(root, name):
    return root.locator(f"output[name={name}]")


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def drag(page, start, end, by):
    if by == "mouse":
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=4)
        page.mouse.up()
        return
    finger = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(np.linspace(start, end, 6)):
        kind = "touchMove" if step else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    rested = {"timestamp": time.time() + 1}  # so that the page is not flung
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], **rested})


def angle_of(vector):
    return np.degrees(np.arctan2(vector[1], vector[0])) % 180


def towards(degrees):
    """On the screen, where y runs down."""
    return np.array([np.cos(np.radians(degrees)), -np.sin(np.radians(degrees))])


def assert_turn_axis_agrees(root, data, degrees):
    fit = jigen.pca(data)
    along = (towards(-degrees) @ fit.eigenvectors) ** 2 @ fit.eigenvalues
    assert_shows(output(root, "variance"), along, 3)
    assert_shows(output(root, "residual"), fit.eigenvalues.sum() - along, 3)
    assert_shows(output(root, "total"), fit.eigenvalues.sum(), 3)
    assert_shows(output(root, "peak"), angle_of(fit.eigenvectors[:, 0]), 1)


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_turn_axis_by_dragging(figure, by):
    root = figure("turn_axis", 375, has_touch=by == "touch")
    data = jigen.datasets.employees(as_frame=False)
    left, right = (centre(handle) for handle in root.locator(".handle").all())
    middle = (left + right) / 2
    drag(root.page, right, middle + 110 * towards(33), by)
    expect(root.locator("input[name=angle]")).to_have_value("33")
    assert_turn_axis_agrees(root, data, 33)

    points = root.locator(".point")
    far = data[:, 1].argmax()
    if by == "touch":
        root.page.touchscreen.tap(*centre(points.nth(far)))
    drag(root.page, centre(points.nth(far)), middle + [-90, -100], by)
    expect(output(root, "peak")).not_to_have_text("33.0°")
    drawn = drawn_at(points)
    unit = (data[1, 0] - data[0, 0]) / (drawn[1, 0] - drawn[0, 0])
    assert_turn_axis_agrees(root, drawn * [unit, -unit], 33)

    root.get_by_role("button", name="分散が最大の角度へ").click()
    fit = jigen.pca(drawn * [unit, -unit])
    assert_shows(root.locator(".slider"), angle_of(fit.eigenvectors[:, 0]), 1)
    assert_shows(output(root, "variance"), fit.eigenvalues[0], 3)


def test_turn_axis_by_keyboard(figure):
    root = figure("turn_axis")
    data = jigen.datasets.employees(as_frame=False).copy()
    for _ in range(5):
        root.locator("input[name=angle]").press("ArrowRight")
    for key in ["Space", "ArrowUp", "ArrowUp", "ArrowLeft"]:
        root.get_by_role("application").press(key)
    data[1] += [-0.5, 1.0]
    assert_turn_axis_agrees(root, data, 5)


def test_change_unit(figure):
    root = figure("change_unit")
    for key, factor in [("End", 10), ("Home", 0.1)]:
        root.locator("input[name=factor]").press(key)
        for kind in ("covariance", "correlation"):
            fit = jigen.pca(
                jigen.datasets.employees() * [factor, 1], standardize=kind == "correlation"
            )
            panel = root.locator(f".{kind}")
            assert_shows(output(panel, "axis"), fit.eigenvectors[:, 0], 3)
            assert_shows(output(panel, "ratio"), 100 * fit.ratios[0], 1)


def test_linked_biplot(figure):
    root = figure("linked_biplot", 375, has_touch=True)
    fit = jigen.pca(jigen.datasets.students())
    cells, point = root.locator("td"), root.locator(".point").nth(1)
    assert_shows(cells, fit.loadings[:, :2], 3)
    before = float(point.get_attribute("cx"))
    root.locator("[name=flip1]").tap()
    assert float(point.get_attribute("cx")) < before
    for at, values in enumerate([fit.eigenvectors, fit.eigenvectors * np.sqrt(fit.eigenvalues)]):
        root.locator("select").select_option(index=at)
        assert_shows(cells, values[:, :2] * [-1, 1], 3)
    root.page.touchscreen.tap(*centre(root.locator(".tip").nth(2)))
    expect(root.locator("[aria-pressed=true]")).to_have_text("理科")
    root.get_by_role("button", name="国語").press("Enter")
    expect(root.locator("[aria-pressed=true]")).to_have_text("国語")
    expect(root.locator("polyline.residual")).to_have_count(6)


def test_rebuild_digit(figure):
    root = figure("rebuild_digit")
    fit = jigen.pca(jigen.datasets.digits())
    root.locator("select").select_option(index=7)
    for _ in range(3):
        root.locator("input[name=count]").press("ArrowRight")
    assert_shows(output(root, "cumulative"), 100 * fit.cumulative_ratios[12], 1)
    pixels = root.locator("canvas").last.evaluate(
        "(c) => [...c.getContext('2d').getImageData(0, 0, 8, 8).data]"
    )
    assert pixels[::4] == pytest.approx(
        255 * (1 - fit.reconstruct(13)[7].clip(0, 16) / 16), abs=1.5
    )


def test_resample(figure):
    root = figure("resample")
    root.get_by_role("button").click()
    for key, size, ratio in [("End", 1000, 10), ("Home", 10, 1)]:
        for name in ("size", "ratio"):
            root.locator(f"input[name={name}]").press(key)
        boot = jigen.bootstrap_axes(simulated(size, ratio, 1), n_resamples=FAN)
        assert_shows(output(root, "angle"), angle_of(boot.fit.eigenvectors[:, 0]), 1)
        assert_shows(output(root, "median"), np.median(boot.angles[:, 0]), 1)
        ends = root.locator(".fan").evaluate_all(
            "(all) => all.map(({ points: [a, b] }) => [b.x - a.x, a.y - b.y])"
        )
        gaps = angle_of(np.array(ends).T) - angle_of(boot.eigenvectors[:, :, 0].T)
        assert np.abs((gaps + 90) % 180 - 90).max() < 0.06


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_rotate_factors(figure, by):
    root = figure("rotate_factors", has_touch=by == "touch")

    def table():
        return np.reshape(numbers(root.locator("td")), (-1, 3))

    start, criterion = table(), numbers(output(root, "criterion"))
    first, second = (centre(handle) for handle in root.locator(".handle").all()[:2])
    middle = np.array([second[0], first[1]])
    drag(root.page, first, middle + 110 * towards(20), by)
    expect(root.locator("input[name=angle]")).to_have_value("20")
    assert table()[:, 0] == pytest.approx(start[:, :2] @ towards(-20), abs=0.012)
    assert (table()[:, 2] == start[:, 2]).all()

    root.get_by_role("button").press("Enter")
    assert numbers(output(root, "criterion")) > criterion
    assert numbers(root.locator(".slider")) == numbers(output(root, "best"))
    printed_below = root.locator("xpath=following::div[@class='output'][1]//td")
    assert table()[:, :2].ravel().tolist() == numbers(printed_below)


def drawn_at(marks):
    return np.array(
        marks.evaluate_all("(all) => all.map((p) => ['cx', 'cy'].map((k) => +p.getAttribute(k)))")
    )


@pytest.mark.parametrize(("start", "is_best"), [(0, True), (1, False)])
def test_k_means_steps_are_scipys(figure, start, is_best):
    root = figure("k_means_steps")
    scores = jigen.pca(jigen.datasets.penguins(), standardize=True).scores[:, :2]
    root.get_by_role("button", name="次へ").click()
    root.locator("select").select_option(index=start)
    expect(output(root, "action")).to_have_text("中心を置く")
    points = drawn_at(root.locator(".point"))
    centres = scores[vq(drawn_at(root.locator(".centre")), points)[0]]  # each starts on a bird

    def step(action, labels, centres):
        root.get_by_role("button", name="次へ").press("Enter")
        expect(output(root, "action")).to_have_text(action)
        assert_shows(output(root, "within"), ((scores - centres[labels]) ** 2).sum(), 1)
        looks = root.locator(".point").evaluate_all("(all) => all.map((p) => p.classList[1])")
        assert looks == [["blue", "red", "green"][label] for label in labels]

    while True:
        moved, labels = kmeans2(scores, centres, iter=1, minit="matrix")
        if np.allclose(moved, centres):
            break
        step("割り当て", labels, centres)
        step("中心の移動", labels, centres := moved)
        means = [points[labels == j].mean(axis=0) for j in range(3)]
        assert drawn_at(root.locator(".centre")) == pytest.approx(np.array(means), abs=0.01)
    step("変化なし", labels, centres)
    step("変化なし", labels, centres)
    by_ward = (jigen.ward(scores).heights[:-2] ** 2).sum() / 2
    assert (numbers(output(root, "within"))[0] < by_ward) == is_best


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_separate_groups_agrees_with_projecting_the_beans(figure, by):
    root = figure("separate_groups", 375, has_touch=by == "touch")
    first = np.array([[7, 6], [9, 6], [10, 7], [11, 8], [13, 8]])
    beans, kinds = np.vstack([first, first - [0, 2]]), np.repeat([0, 1], 5)

    def assert_along(degrees):
        a, b = (beans @ towards(-degrees)).reshape(2, 5)
        between, within = (a.mean() - b.mean()) ** 2, (a.var(ddof=1) + b.var(ddof=1)) / 2
        assert_shows(root.locator(".slider"), degrees, 1)
        assert_shows(root.locator("output"), [between, within, between / within], 2)
        points, feet = drawn_at(root.locator(".point")), drawn_at(root.locator(".foot"))
        assert (points - feet) @ towards(degrees) == pytest.approx(np.zeros(10), abs=0.01)

    assert_along(angle_of(jigen.pca(beans).eigenvectors[:, 0]))
    left, right = (centre(grip) for grip in root.locator(".grip").all())
    drag(root.page, right, (left + right) / 2 + 110 * towards(70), by)
    assert_along(70)
    root.locator("[type=range]").press("ArrowRight")
    assert_along(71)
    root.get_by_role("button", name="判別の軸").press("Enter")
    assert_along(angle_of(LinearDiscriminantAnalysis().fit(beans, kinds).coef_[0]))


def test_the_home_figure_moves_by_itself_and_rests_on_the_first_axis(figure):
    root = figure("find_axis", reduced_motion="no-preference")
    share, fit = output(root, "share"), jigen.pca(jigen.datasets.employees())
    expect(share).not_to_have_text(share.text_content())
    expect(root.locator(".slider")).to_contain_text(".", timeout=10_000)
    assert_shows(root.locator(".slider"), angle_of(fit.eigenvectors[:, 0]), 1)
    assert_shows(share, 100 * fit.ratios[0], 1)

    root.get_by_role("button").click()
    root.locator("[type=range]").press("Home")
    root.page.wait_for_timeout(200)  # in which a sweep would have moved on
    variances = jigen.datasets.employees().var()
    assert_shows(share, 100 * variances.iloc[0] / variances.sum(), 1)


@pytest.mark.parametrize(
    ("shape", "tips"),
    [("連鎖", "zy"), ("分岐", "xy"), ("合流", "zz")],
    ids=["chain", "fork", "collider"],
)
def test_holding_z_blocks_a_path_or_opens_it(figure, shape, tips):
    root = figure("block_path")
    root.get_by_label("形").select_option(label=shape)
    for name, key, presses in [("a", "ArrowLeft", 1), ("b", "ArrowLeft", 12)]:
        for _ in range(presses):
            root.locator(f"input[name={name}]").press(key)
    a, b = 0.6, -0.5
    whole = 0 if shape == "合流" else a * b
    partial = (whole - a * b) / np.sqrt((1 - a**2) * (1 - b**2))
    assert_shows(root.locator("svg text.red"), [a, b], 1)
    assert_shows(root.locator("output"), [whole, partial], 2)

    diagram = root.locator("svg").first
    boxes = {name: centre(diagram.get_by_text(name, exact=True)) for name in "xyz"}
    heads = [centre(head) for head in diagram.locator("path").all()]
    assert "".join(min(boxes, key=lambda k: np.hypot(*boxes[k] - at)) for at in heads) == tips

    for held, r in [(False, whole), (True, partial)]:
        root.get_by_label("z の影響を除く").set_checked(held)
        points = root.locator(".point").evaluate_all(
            "(dots) => dots.map(({ cx, cy }) => [cx.baseVal.value, -cy.baseVal.value])"
        )
        assert np.corrcoef(np.transpose(points))[0, 1] == pytest.approx(r, abs=1e-4)


@pytest.mark.parametrize("name", PAGES)
def test_a_figure_on_a_phone(figure, name):
    root = figure(name, 375, has_touch=True)
    assert_a_swipe_scrolls_the_page_and_changes_nothing(root)
    assert_a_small_screen_shows_a_chart_with_its_controls_and_numbers(root)
    if name != "linked_biplot":
        assert_the_slider_follows_a_finger(root)
    if name in ("turn_axis", "rebuild_digit", "rotate_factors"):
        assert_the_curve_follows_a_finger_that_moves_sideways(root)


def assert_a_swipe_scrolls_the_page_and_changes_nothing(root):
    page, before = root.page, root.inner_html()
    marks = ("svg", ".point", "polyline.thick", ".handle:not(.grip)", "[type=range]")
    for mark in (root.locator(each).first for each in marks if root.locator(each).count()):
        mark.evaluate("(node) => node.scrollIntoView({ block: 'center' })")
        top, start = page.evaluate("scrollY"), centre(mark)
        drag(page, start, start + [6, -120], "touch")
        page.wait_for_function("(top) => scrollY > top + 40", arg=top)
        page.evaluate(SCROLLING_ENDS)
        assert root.inner_html() == before


def assert_a_small_screen_shows_a_chart_with_its_controls_and_numbers(root):
    root.page.set_viewport_size({"width": 375, "height": 667})
    root.evaluate("(node) => scrollBy(0, node.getBoundingClientRect().top - 48)")
    parts = root.locator("input, select, button, output:not([name=best]), td").all()
    for part in [root.locator("svg").first, *parts]:
        expect(part).to_be_in_viewport(ratio=0.95)


def assert_the_slider_follows_a_finger(root):
    slider, before = root.locator("[type=range]").first, root.locator("output").all_text_contents()
    slider.tap(position={"x": 0.8 * slider.bounding_box()["width"], "y": 18})
    tapped = root.locator("output").all_text_contents()
    assert tapped != before
    drag(root.page, centre(slider) + [20, 0], centre(slider) - [25, 0], "touch")
    assert root.locator("output").all_text_contents() != tapped


def assert_the_curve_follows_a_finger_that_moves_sideways(root):
    curve, slider = root.locator("svg").last, root.locator("[type=range]")
    curve.scroll_into_view_if_needed()
    before = int(slider.input_value())
    drag(root.page, centre(curve), centre(curve) + [90, 8], "touch")
    assert int(slider.input_value()) > before
