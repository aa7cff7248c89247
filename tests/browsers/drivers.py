"""Starts Firefox and WebKit. Each driver is named by its path, so Selenium downloads nothing."""

import os
import shutil
from pathlib import Path

from PIL import ImageGrab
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


def webkit(folder):
    """It gets a copy of its settings, as other programs that it starts write beside them."""
    settings = {
        "XDG_CONFIG_HOME": str(shutil.copytree(Path(__file__).with_name("config"), folder / "config")),
        "GSETTINGS_BACKEND": "memory",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # Xvfb has no graphics card
    }
    service = WebKitService(shutil.which("WebKitWebDriver"), env=os.environ | settings)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def resize(driver, width, height):
    """The page, not the window."""
    if driver.name == "firefox":  # whose window cannot be as narrow as a phone
        viewport = {"width": width, "height": height}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=viewport)
    else:
        across, down = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        driver.set_window_rect(0, 0, width + across, height + down)


def save_picture(driver, path):
    if driver.name == "firefox":
        driver.save_screenshot(path)
    else:  # whose own screenshot can wait for ever on a page that is at rest
        ImageGrab.grab(driver.execute_script("return [0, outerHeight - innerHeight, innerWidth, outerHeight]")).save(
            path
        )
