"""Made-up histories of 20 series."""

import datetime
import random

NAMES = [f"b{i}" for i in range(20)]


class Suite:
    """Nights of results, each a map from name to milliseconds."""

    def __init__(self, work, sd=0.01, seed=1):
        self.work, self.sd, self.random, self.nights = work, sd, random.Random(seed), []

    def draw(self, machine=1, **factors):
        return {
            name: (10 + i) * machine * factors.get(name, 1) * self.random.gauss(1, self.sd)
            for i, name in enumerate(NAMES)
        }

    def add(self, count=1, machine=1, **factors):
        self.nights += [self.draw(machine, **factors) for _ in range(count)]
        return self

    def add_unequal_runners(self, count):
        for _ in range(count):
            self.add(machine=self.random.choice([0.85, 1, 1, 1.2, 1.35]))
        return self

    def store(self, unit="ms"):
        start = datetime.date(2025, 1, 1)
        rows = [
            f"r{night},{start + datetime.timedelta(night)},c{night},{name},{value!r},{unit}\n"
            for night, values in enumerate(self.nights)
            for name, value in values.items()
        ]
        self.work.write("past.csv", "run,date,commit,name,value,unit\n" + "".join(rows))
        self.work.run("history import history past.csv")

    def judge(self, values, flags="--no-record", unit="ms"):
        self.store(unit)
        rows = "".join(f"{name},{value!r},{unit}\n" for name, value in values.items())
        self.work.write("in/a.csv", "name,value,unit\n" + rows)
        self.work.run(f"report in --formats csv,md --history history --commit now {flags}")
        return {row["name"]: row for row in self.work.table("changes")}

    def regressed(self, values, flags="--no-record", unit="ms"):
        rows = self.judge(values, flags, unit)
        return [name for name, row in rows.items() if row["verdict"] == "regressed"]
