import html
import json
import os
import re
import struct

import pytest

from conftest import run
from models import write_level, yard

NAME = "COL_</script><img src=x onerror=alert(1)>/* DATA */"
CATCH_ERRORS = "<script>const errors = []; onerror = (message) => errors.push(message);</script>"
CLICK = """<script>
const state = () => ({...map.view, picture: map.canvas.toDataURL()}), before = state();
document.querySelector(".diagnostic.placed").click();
const after = state();
byId("by-reach").click();
byId("cut").dispatchEvent(new Event("input"));
map.canvas.dispatchEvent(new WheelEvent("wheel", {deltaY: -200}));
document.title = JSON.stringify({errors, centre: [after.x, after.y], redrawn: before.picture !== after.picture,
  zoomed: map.view.scale > after.scale, images: document.images.length, text: byId("diagnostics").textContent});
</script>"""


@pytest.fixture
def faulty(project):
    model = yard(walls=True)
    model.node(NAME, at=(7, 3, 0))
    write_level(project.level, model, {"level": {"name": NAME}})
    return project


def test_the_picture_is_a_png_even_for_a_broken_level(faulty):
    assert faulty("report", "levels/a", "-o", "map.png").codes == ["collider-empty"]
    signature, width, height = struct.unpack(">8s8xII", (faulty.root / "map.png").read_bytes()[:24])
    assert signature == b"\x89PNG\r\n\x1a\n" and width > 1000 and height > 1000
    faulty.write("levels/a/level_metadata.json", "{")
    assert (
        faulty("report", "levels/a", "-o", "broken.png").status == 1
        and (faulty.root / "broken.png").exists()
    )


@pytest.mark.integration
def test_a_click_on_a_diagnostic_moves_the_map(faulty, tmp_path):
    faulty("report", "levels/a", "-o", "report.html")
    page = (faulty.root / "report.html").read_text()
    assert not re.search(r"https?://", page)
    driven = faulty.write(
        "driven.html",
        page.replace("<body>", "<body>" + CATCH_ERRORS).replace("</body>", CLICK + "</body>"),
    )
    flags = [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    dom = run(
        "chromium",
        *flags,
        f"--user-data-dir={tmp_path}/profile",
        "--window-size=1300,800",
        "--dump-dom",
        driven.as_uri(),
    ).stdout
    result = json.loads(html.unescape(re.search(r"<title>(.*?)</title>", dom, re.S)[1]))
    assert NAME in result.pop("text")
    assert result == {"errors": [], "centre": [7, 3], "redrawn": True, "zoomed": True, "images": 0}
