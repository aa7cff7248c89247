"""Starts Firefox and WebKit. Each driver is named by its path, so Selenium downloads nothing."""

import shutil

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # the server has an address, and nothing else is to be reached
    "network.proxy.type": 0,
}


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), WebKitService(shutil.which("WebKitWebDriver")))


def resize(driver, width, height):
    """The page, not the window."""
    if driver.name == "firefox":  # whose window cannot be as narrow as a phone
        viewport = {"width": width, "height": height}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=viewport)
    else:
        across, down = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        driver.set_window_rect(0, 0, width + across, height + down)
