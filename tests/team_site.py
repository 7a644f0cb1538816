"""A made-up team's site, with known events in its history."""

import hashlib
import random
from datetime import date, timedelta

NIGHTS = 100
FIRST_DAY = date(2025, 10, 1)
COMMITS = "https://github.com/example/project/commit/"
SIZES = (64, 256, 1024)


def day(night):
    return FIRST_DAY + timedelta(days=night)


def commit(night):
    return hashlib.sha1(bytes([night])).hexdigest()


def values_ms(machine, night):
    """Noise is at most 0.3%, and arm takes twice as long as x86."""
    levels = {
        "parse": 200 if (machine, night) == ("arm", NIGHTS - 1) else 100,  # a new regression
        "decode": 65 if night >= 80 else 50,  # an open one
        "serve": 300 if night >= 20 else 200,  # an accepted one
        "scan": 10,
        **{f"sort/{size}": size / 8 * (1.5 if machine == "x86" and night >= 90 else 1)
           for size in SIZES},
    }
    rng = random.Random(f"{machine} {night}")
    speed = 2 if machine == "arm" else 1
    return {name: round(level * speed * rng.uniform(0.997, 1.003), 3)
            for name, level in levels.items()}


def add_night(work, machine, night, values=None):
    rows = (values or values_ms(machine, night)).items()
    work.write("in/a.csv", "name,value,unit\n" + "".join(f"{k},{v},ms\n" for k, v in rows))
    return work.run(["in", "--history", "history", "--site", "site", "-c", "team.yaml",
                     "--formats", "html,json", "--label", f"machine={machine}",
                     "--date", f"{day(night)}T02:00:00Z", "--commit", commit(night)])


def import_nights(work, machine, nights):
    work.write("past.csv", "run,date,commit,name,value,unit\n" + "".join(
        f"n{night},{day(night)}T02:00:00Z,{commit(night)},{name},{value},ms\n"
        for night in nights for name, value in values_ms(machine, night).items()))
    work.run(["history", "import", "history", "past.csv", "--label", f"machine={machine}"])


def build(work):
    """The last three nights have reports."""
    work.write("team.yaml", f"""
report: {{title: Our nights, commit_url: "{COMMITS}"}}
changes:
  accept: [{{results: serve, commit: "{commit(20)}", reason: keeps its index in memory}}]
""")
    for machine in ("arm", "x86"):
        import_nights(work, machine, range(NIGHTS - 3))
    for night in range(NIGHTS - 3, NIGHTS):
        for machine in ("arm", "x86"):
            add_night(work, machine, night)
    return work
