"""The page's speed, its cancels, and its memory under many jobs. Needs Chromium, and the test extra.

python benchmarks/web.py LIST
"""

import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
from playwright.sync_api import sync_playwright

AT_ONCE, ROUNDS = 20, 5


def family(server):
    return [server, *server.children(recursive=True)]


def megabytes(server):
    """Pages that several of the processes share count once in all."""
    return sum(process.memory_full_info().pss for process in family(server)) / 1e6


def processor_seconds(server):
    return sum(sum(process.cpu_times()[:4]) for process in family(server))


def first_chart(server, address, text):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        page.get_by_label("Decklist").focus()
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        start, used = time.perf_counter(), processor_seconds(server)
        page.keyboard.press("ControlOrMeta+v")
        page.wait_for_function("() => document.querySelector('.chart svg')", polling="raf")
        seconds, used = time.perf_counter() - start, processor_seconds(server) - used
    print(f"First chart: {seconds:.2f} s after the paste, with {used:.2f} s of the server's processor time")


def cancels(api, deck):
    five_cards = {"text": "20 Mountain\n10 Goblin Guide\n10 Lightning Bolt\n10 Shock\n10 Lava Spike"}
    for phase, options in {
        "practice": {"deck": deck},
        "an exact solve": {"deck": five_cards, "exact": True},
    }.items():
        job = api.post("/api/jobs", json={"command": "goldfish", **options}, params={"wait": 1}).json()
        start = time.perf_counter()
        api.delete(f"/api/jobs/{job['id']}")
        print(f"Cancel during {phase} ({job['state']}): the process is gone in {time.perf_counter() - start:.2f} s")


def crowd(server, api, deck):
    def run(question):
        response = api.post("/api/jobs", json=question)
        if response.status_code == 429:
            return "refused"
        job = response.json()
        while job["state"] in ("queued", "running"):
            job = api.get(f"/api/jobs/{job['id']}", params={"wait": 30, "html": True}).json()
        api.delete(f"/api/jobs/{job['id']}")
        return job["state"]

    games = {"command": "goldfish", "deck": deck, "games": 200, "sample": 1}
    questions = [games if number % 4 else {"command": "profile", "deck": deck} for number in range(AT_ONCE)]
    print(f"Memory at rest: {megabytes(server):.0f} MB in {len(family(server))} processes")
    with ThreadPoolExecutor(AT_ONCE) as pool:
        for _ in range(ROUNDS):
            ends = Counter(pool.map(run, questions))
            print(f"{AT_ONCE} jobs: {dict(ends)}; then {megabytes(server):.0f} MB in {len(family(server))} processes")


def main(path):
    text = Path(path).read_text(encoding="utf-8")
    command = [sys.executable, "-m", "deckwright", "serve", "--port", "0", "--no-browser"]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            print(f"Start: {processor_seconds(server):.1f} s of processor time")
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as api:
                first_chart(server, address, text)
                cancels(api, {"text": text})
                crowd(server, api, {"text": text})
        finally:
            server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
