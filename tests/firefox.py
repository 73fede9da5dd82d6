"""Debian's Firefox, which Playwright cannot drive, through WebDriver BiDi."""

import json
import os
import re
import subprocess
from contextlib import contextmanager
from itertools import count

import websocket

_PREFERENCES = {
    "app.update.enabled": False,
    "intl.accept_languages": "en",
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # With no names and no proxy, the browser's own services reach nothing.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}
_CENTRE = """(() => {
    const element = document.querySelector(%s);
    element.scrollIntoView({block: "center", behavior: "instant"});
    const {x, y, width, height} = element.getClientRects()[0];
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
})()"""
_WAIT = """new Promise(resolve => {
    const end = Date.now() + 10000;
    const holds = () => %s;
    const poll = () => holds() || Date.now() > end ? resolve(holds()) : setTimeout(poll, 20);
    poll();
})"""
KEYS = {"Escape": "\ue00c", "End": "\ue010", "Home": "\ue011"}


class Firefox:
    def __init__(self, address):
        self._socket = websocket.create_connection(
            f"{address}/session", timeout=60, suppress_origin=True, http_no_proxy=["127.0.0.1"]
        )
        self._ids = count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._in_tab("browsingContext.setViewport", viewport={"width": 1280, "height": 800})

    def goto(self, url):
        self._in_tab("browsingContext.navigate", url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def comes_true(self, expression):
        return self.evaluate(_WAIT % expression)

    def hover(self, selector, *then):
        x, y = self.evaluate(_CENTRE % json.dumps(selector))
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, *then)

    def click(self, selector):
        self.hover(
            selector, *({"type": each, "button": 0} for each in ("pointerDown", "pointerUp"))
        )

    def press(self, key):
        self._act("key", *({"type": t, "value": KEYS.get(key, key)} for t in ("keyDown", "keyUp")))

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._in_tab("input.performActions", actions=[source])

    def _in_tab(self, method, **parameters):
        return self._send(method, context=self._context, **parameters)

    def _send(self, method, **parameters):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (answer := json.loads(self._socket.recv())).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def launched(program, profile):
    """Downloads go to the folder `downloads` in the profile."""
    downloads = {"browser.download.folderList": 2, "browser.download.dir": f"{profile}/downloads"}
    lines = (f"user_pref({json.dumps(each)[1:-1]});" for each in (_PREFERENCES | downloads).items())
    (profile / "user.js").write_text("\n".join(lines))
    (profile / "downloads").mkdir()
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(profile)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            found = (re.search(r"ws://\S+", line) for line in process.stderr)
            firefox = Firefox(next(filter(None, found))[0])
            firefox.downloads = profile / "downloads"
            yield firefox
        finally:
            process.terminate()
