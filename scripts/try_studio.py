"""Start the installed studio in this folder, and have it serve its page and draw a puzzle."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

Path("book.toml").write_text('collection = "food"\npuzzles = 1\n')
command = [sys.executable, "-m", "onceword", "studio", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
    try:
        address = studio.stdout.readline().strip()
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        root, _, token = address.partition("?")
        for url in (address, f"{root}page/main.js", f"{root}page/base.css"):
            browser.open(url).read()
        sketch = json.load(browser.open(f"{root}api/sketch/1/puzzle?{token}"))
    finally:
        studio.terminate()
sys.exit(None if "picture" in sketch else f"the studio drew no page: {sketch}")
