"""The checks as an author meets them, from the command line."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection

MKDOCS = [sys.executable, "-m", "mkdocs"]


def test_a_quiet_build_fails_too_and_keeps_the_last_good_site(project):
    place = project.append("docs/index.en.md", "It lost 38.")
    (project.root / "site").mkdir()
    (project.root / "site/index.html").write_text("good")
    run = subprocess.run([*MKDOCS, "build", "-q"], cwd=project.root, capture_output=True, text=True)
    assert run.returncode == 1
    assert f'{place} "38" is a typed' in run.stderr
    assert "Traceback" not in run.stderr
    assert (project.root / "site/index.html").read_text() == "good"


def test_serve_shows_a_fault_and_lives_on(project):
    results = "content/fincritical_results.toml"
    project.replace(results, "pages = 85", "pages = # none")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*MKDOCS, "serve", "-q", "--livereload", "-a", f"127.0.0.1:{port}"]
    server = subprocess.Popen(command, cwd=project.root, stderr=subprocess.DEVNULL)

    def wait_for(words):
        deadline = time.monotonic() + 120
        while server.poll() is None and time.monotonic() < deadline:
            connection = HTTPConnection("127.0.0.1", port, timeout=120)
            with suppress(ConnectionError):
                connection.request("GET", "/en/")
                if words in (page := connection.getresponse().read().decode()):
                    return page
            time.sleep(0.2)
        raise AssertionError(f"The server never showed: {words}")

    try:
        wait_for("not valid TOML")
        project.replace(results, "pages = # none", "pages = 86")
        assert 'id="faults"' not in wait_for('"fincritical.pages"')
        project.replace(results, "pages = 86", "pages = # none")
        assert '"fincritical.pages"' in wait_for("not valid TOML")
        project.replace(results, "pages = # none", "pages = 86")
        project.append_to_both('{{ figure("fincritical.nothing") }}')
        assert 'class="number"' in wait_for("has no figure")
        project.append_to_both("[Nothing](nowhere.md)")
        assert "position: fixed" in wait_for("nowhere.md&#x27;, but the target")
        # This one stops MkDocs before any plugin runs.
        project.append("mkdocs.yml", "nav: [")
        assert '"fincritical.pages"' in wait_for("error parsing the configuration")
    finally:
        server.kill()
        server.wait()
