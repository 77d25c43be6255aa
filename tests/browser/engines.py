"""A common interface for driving a tab in Chromium, Firefox or WebKit."""

import os
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

from tests.browser.browsers import find_executable

TIMEOUT_SECONDS = 30


class Tab:
    def wait_for(self, expression):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, (
                f"timed out waiting for {expression}\n{self.evaluate('document.body.innerText')}"
            )
            time.sleep(0.03)
        return value


class PlaywrightTab(Tab):
    def __init__(self, page):
        self.page = self.frame = page

    def open(self, url):
        self.frame = self.page
        self.page.goto(url)

    def evaluate(self, expression):
        return self.frame.evaluate(expression)

    def type(self, keys):
        self.page.keyboard.type(keys)

    def click(self, selector):
        self.frame.click(selector)

    def enter_frame(self, expression):
        self.frame = self.page.evaluate_handle(expression).as_element().content_frame()
        self.frame.wait_for_url(lambda url: url.startswith("http:"))


class SeleniumTab(Tab):
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def click(self, selector):
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def enter_frame(self, expression):
        self.driver.switch_to.frame(self.wait_for(expression))


class FirefoxTab(SeleniumTab):
    def set_cookie_behavior(self, behavior):
        with self.driver.context(self.driver.CONTEXT_CHROME):
            self.evaluate(f"Services.prefs.setIntPref('network.cookie.cookieBehavior', {behavior})")


@contextmanager
def launch_firefox():
    options = webdriver.FirefoxOptions()
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)  # spare processes, which no test uses
    options.add_argument("-headless")
    options.binary_location = find_executable("FIREFOX") or ""
    # `set_cookie_behavior` needs system access.
    service = webdriver.FirefoxService(find_executable("GECKODRIVER"), service_args=["--allow-system-access"])
    with webdriver.Firefox(options, service) as driver:
        yield FirefoxTab(driver)


@contextmanager
def launch_webkitgtk():
    """WebKitGTK has no headless mode, so it runs on an Xvfb display."""
    command = [find_executable("XVFB"), "-displayfd", "1", "-screen", "0", "1366x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as x_server:
        try:
            environment = os.environ | {
                "DISPLAY": f":{x_server.stdout.readline().strip()}",
                "GDK_BACKEND": "x11",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # Xvfb has no GPU, and emulating one is slow
                "JSC_useOMGJIT": "0",  # the optimizing WebAssembly compiler; see build_chromium_options
            }
            service = webdriver.WebKitGTKService(find_executable("WEBKIT_DRIVER"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield SeleniumTab(driver)
        finally:
            x_server.terminate()
