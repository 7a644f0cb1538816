"""Headless Chromium over the DevTools pipe, Firefox over Marionette, and a loopback server."""

import fcntl
import functools
import http.server
import json
import os
import select
import shutil
import socket
import subprocess
import threading
import time

JENKINS_POLICY = "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self';"
CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
FIREFOX = ("firefox-esr", "firefox")


def find_program(names):
    """A program that really starts: Ubuntu's package can be a stub that only asks for a snap."""
    for name in names:
        path = shutil.which(name)
        if path and subprocess.run([path, "--version"], capture_output=True).returncode == 0:
            return path
    return None


class Browser:
    def __init__(self, program, profile):
        commands, self.commands = os.pipe()
        self.replies, replies = os.pipe()

        def attach_pipes():
            # Chromium reads descriptor 3 and writes 4, which the pipes themselves may be.
            for target, fd in enumerate(
                [fcntl.fcntl(fd, fcntl.F_DUPFD, 10) for fd in (commands, replies)], start=3
            ):
                os.dup2(fd, target)

        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--remote-debugging-pipe",
            f"--user-data-dir={profile}",
        ]
        if os.geteuid() == 0 or os.environ.get("BENCHFOLIO_NO_BROWSER_SANDBOX"):
            flags.append("--no-sandbox")
        self.process = subprocess.Popen(
            [program, *flags],
            preexec_fn=attach_pipes,
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(commands)
        os.close(replies)
        self.pending, self.events, self.count, self.session = b"", [], 0, None
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)[
            "sessionId"
        ]
        for domain in ("Page", "Log", "Network", "Runtime"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.terminate()
        self.process.wait()
        os.close(self.commands)
        os.close(self.replies)

    def receive(self):
        while b"\0" not in self.pending:
            assert select.select([self.replies], [], [], 120)[0], "Chromium does not answer"
            chunk = os.read(self.replies, 1 << 20)
            assert chunk, "Chromium has ended"
            self.pending += chunk
        message, self.pending = self.pending.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **params):
        self.count += 1
        message = {"id": self.count, "method": method, "params": params}
        if self.session:
            message["sessionId"] = self.session
        os.write(self.commands, json.dumps(message).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.count:
            self.events.append(reply)
        assert "error" not in reply, reply
        return reply["result"]

    def open(self, url, width=1280, scheme="light", media="screen", scripts=True):
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=900,
            deviceScaleFactor=1,
            mobile=False,
        )
        self.call(
            "Emulation.setEmulatedMedia",
            media=media,
            features=[{"name": "prefers-color-scheme", "value": scheme}],
        )
        self.events.clear()
        self.call("Page.navigate", url=url)
        self.wait_for_load()

    def wait_for_load(self):
        while not self.seen("Page.loadEventFired"):
            self.events.append(self.receive())

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not self.evaluate(condition):
            assert time.monotonic() < deadline, condition
            time.sleep(0.05)

    def mouse(self, kind, x, y, button="none"):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1)

    def follow(self, text):
        """Clicks the first link whose text starts so, and waits for its page."""
        box = self.evaluate(f"""(() => {{
          const link = [...document.links].find(a => a.innerText.startsWith({json.dumps(text)}));
          link.scrollIntoView({{block: 'center'}});
          return link.getClientRects()[0].toJSON();
        }})()""")
        self.events.clear()
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, box["left"] + 3, (box["top"] + box["bottom"]) / 2, "left")
        self.wait_for_load()

    def press(self, key, code):
        for kind in ("keyDown", "keyUp"):
            self.call(
                "Input.dispatchKeyEvent",
                type=kind,
                key=key,
                windowsVirtualKeyCode=code,
                text="\r" if key == "Enter" and kind == "keyDown" else "",
            )

    def tap(self, x, y):
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def requests(self):
        urls = [request["request"]["url"] for request in self.seen("Network.requestWillBeSent")]
        return [url for url in urls if not url.startswith("data:") and "favicon" not in url]

    def complaints(self):
        entries = [event["entry"] for event in self.seen("Log.entryAdded")]
        thrown = [str(event["exceptionDetails"]) for event in self.seen("Runtime.exceptionThrown")]
        logged = [e["text"] for e in entries if "favicon" not in e.get("url", "") + e["text"]]
        return thrown + logged


class Firefox:
    """Enough for a smoke test. It looks up no names, so it reaches no other machine."""

    def __init__(self, program, profile):
        (profile / "user.js").write_text(
            'user_pref("marionette.port", 0);\nuser_pref("network.dns.disabled", true);\n')
        self.process = subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile)},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.profile, self.stream = profile, None

    def connect(self):
        port, deadline = self.profile / "MarionetteActivePort", time.monotonic() + 120
        while not (port.exists() and port.read_text()):
            assert self.process.poll() is None and time.monotonic() < deadline, "no Firefox"
            time.sleep(0.05)
        with socket.create_connection(("127.0.0.1", int(port.read_text())), 120) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()
        self.call("NewSession")

    def close(self):
        if self.stream:
            self.stream.close()
        self.process.terminate()
        self.process.wait()

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, "Firefox has ended"
            length += byte
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **params):
        message = json.dumps([0, 1, f"WebDriver:{command}", params]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert error is None, error
        return result

    def open(self, url):
        self.call("Navigate", url=url)
        # Charts are drawn again once the fonts are there, which closes their readouts.
        self.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")

    def evaluate(self, expression):
        return self.call("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def type(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])


class Handler(http.server.SimpleHTTPRequestHandler):
    policy = None

    def end_headers(self):
        if self.policy:
            self.send_header("Content-Security-Policy", self.policy)
        super().end_headers()

    def log_message(self, *args):
        pass


def serve(folder, policy=None):
    """Returns the server, to be shut down, and its address."""
    handler = functools.partial(type("Handler", (Handler,), {"policy": policy}), directory=folder)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(
        target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True
    ).start()
    return server, f"http://127.0.0.1:{server.server_port}"
