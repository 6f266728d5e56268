"""Works the HTML report of `diff` in Chromium: report.py PROGRAM [SCREENSHOT.png]."""

import json, re, subprocess, sys, tempfile
from pathlib import Path
from urllib.parse import unquote

from PIL import Image

NAME = "<img src=x onerror=alert(1)> &amp; \"é\".png"
# It points at the pixel (5, 3) in each view, and notes what the page then says.
DRIVER = """<script>
(async () => {
  while (!document.querySelector('canvas')) await new Promise(done => setTimeout(done, 20));
  const seen = { name: $('h2').textContent, images: document.images.length, views: [] };
  for (const button of [...modes].reverse()) {
    button.click();
    const canvas = $('canvas'), box = canvas.getBoundingClientRect(), zoom = box.width / canvas.width;
    canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: box.left + 5.5 * zoom, clientY: box.top + 3.5 * zoom }));
    const shown = [...canvas.getContext('2d').getImageData(5, 3, 1, 1).data];
    seen.views.unshift({ panels: document.querySelectorAll('canvas').length, zoom, shown, footer: $('footer').textContent });
  }
  console.log('SEEN ' + encodeURIComponent(JSON.stringify(seen)) + ' ');
})();
</script>"""

with tempfile.TemporaryDirectory() as folder:
    for side, red in ("a", 100), ("b", 99):
        Path(folder, side).mkdir()
        image = Image.radial_gradient("L").resize((40, 30)).convert("RGBA")
        image.putpixel((5, 3), (red, 0, 0, 3))
        image.save(Path(folder, side, NAME))
    page = Path(folder, "report.html")
    assert subprocess.run([sys.argv[1], "diff", f"{folder}/a", f"{folder}/b", "-o", page]).returncode == 1
    page.write_text(page.read_text() + DRIVER)
    browser = ["chromium", "--headless", "--no-sandbox", "--enable-logging=stderr", f"--user-data-dir={folder}/profile", "--virtual-time-budget=600000"]
    log = subprocess.run([*browser, "--window-size=1200,600", f"--screenshot={(sys.argv[2:] or [folder + '/page.png'])[0]}", page.as_uri()], capture_output=True, text=True, timeout=120).stderr

seen = json.loads(unquote(re.search(r"SEEN (\S+)", log)[1]))
assert (seen["name"], seen["images"]) == (NAME, 0), seen
assert [view["panels"] for view in seen["views"]] == [2, 1, 1, 1] and seen["views"][1]["shown"] == [255, 0, 255, 255], seen
for view in seen["views"]:
    assert view["footer"].split() == "(5, 3) expected rgba(100, 0, 0, 3) actual rgba(99, 0, 0, 3)".split() and view["zoom"] >= 4, view
print("The report works.")
