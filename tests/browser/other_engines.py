"""Drive Firefox and WebKitGTK with Selenium, since Playwright drives only its own builds."""

import os
import subprocess

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from scripts import browsers


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = browsers.firefox()
    options.add_argument("--headless")
    service = webdriver.FirefoxService(browsers.geckodriver())
    with webdriver.Firefox(options, service) as driver:
        yield driver


def webkit():
    command = [browsers.virtual_screen(), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = os.environ | {"DISPLAY": ":" + screen.stdout.readline().strip()}
            service = webdriver.WebKitGTKService(browsers.webkit_driver(), env=display)
            service.start()
            # webdriver.WebKitGTK would connect in a way that Selenium itself has deprecated.
            line = RemoteConnection(client_config=ClientConfig(service.service_url))
            with webdriver.Remote(line, options=webdriver.WebKitGTKOptions()) as driver:
                yield driver
            service.stop()
        finally:
            screen.terminate()


class SeleniumPlayer:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        """Wait for the element, and return it."""
        return WebDriverWait(self.driver, 90, 0.1).until(
            lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector
        )

    def count(self, selector):
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def open(self, url):
        assert self.errors() == []
        self.driver.get("about:blank")
        self.driver.get(url)
        self.find('html[data-state="ready"]')

    def errors(self):
        return self.driver.execute_script("return window.errors ?? []")

    def run_script(self, script):
        return self.driver.execute_script(script)
