"""A short visit in Firefox and in WebKit, the engine of every browser on an iPhone."""

import shutil
from contextlib import ExitStack

import pytest
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from knn_lab.scenes.scene import Scene

IN_BOARD = """return [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")]
  .map((host) => host.shadowRoot?.querySelector(arguments[0])).find(Boolean)"""


@pytest.fixture(params=["firefox", "webkit"])
def driver(request):
    with ExitStack() as stack:
        if request.param == "firefox":
            options = webdriver.FirefoxOptions()
            options.add_argument("-headless")
            options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
            service = webdriver.FirefoxService(shutil.which("geckodriver"))
            running = webdriver.Firefox(options, service)
        else:
            found = shutil.which("WebKitWebDriver")
            assert found, "Install WebKit's driver: on Debian, webkit2gtk-driver and xvfb."
            screen = stack.enter_context(Display(size=(1400, 1000), manage_global_env=False))
            service = webdriver.WebKitGTKService(found, env=screen.env())
            running = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
        stack.callback(running.quit)
        running.set_window_size(1366, 900)
        yield running


def until(driver, condition):
    wait = WebDriverWait(driver, 90, 0.1, ignored_exceptions=[WebDriverException, AttributeError])
    return wait.until(lambda _: condition())


def on_board(driver, selector):
    return until(driver, lambda: driver.execute_script(IN_BOARD, selector))


def click(driver, xpath):
    until(driver, lambda: driver.find_element("xpath", xpath).click() is None)


def test_the_playground_a_lesson_and_the_quiz_work(driver, server):
    driver.get(server.url)
    on_board(driver, "[aria-busy=false]")
    handle = on_board(driver, "[aria-label='Test point']")
    ActionChains(driver).drag_and_drop_by_offset(handle, 150, -100).perform()
    until(driver, lambda: f"x={handle.get_attribute('data-x')}&" in driver.current_url)
    spot = [float(handle.get_attribute(f"data-{axis}")) for axis in "xy"]
    assert Scene().model.explain(spot).prediction == "Orange"
    until(driver, lambda: "Orange" in on_board(driver, "[role=status]").text)
    moved = driver.current_url

    driver.get(f"{server.url}/ties?step=voting")
    click(driver, "//button[.//p='Reveal']")
    until(driver, lambda: driver.find_element("css selector", ".knn-takeaway").text)
    click(driver, "//button[.//p='Next']")
    until(driver, lambda: "voting" not in driver.current_url)
    driver.back()
    until(driver, lambda: "step=voting" in driver.current_url)

    driver.get(f"{server.url}/quiz?v=1&seed=3&redo=label.mean")
    click(driver, "//*[@role='radiogroup']//label")
    click(driver, "//button[.//p='Check']")
    until(driver, lambda: driver.find_element("css selector", ".st-key-feedback").text)

    driver.get(server.url)  # the record has kept the playground
    until(driver, lambda: driver.current_url == moved)
