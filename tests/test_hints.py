"""The entry that a refusal proposes works as it stands, and names the measured columns."""

import re

import pytest

# Made up: a file, and a result's name, metric, direction and value under the proposed entry.
TABLES = {
    "no header": (
        "gpu_timings.csv",
        "256,0.031\n256,0.035\n512,0.117\n",
        ("parameter=512", "value", "lower", 0.117),
    ),
    "a speed-up": (
        "speedup.csv",
        "1,1.0\n2,1.93\n4,3.41\n",
        ("parameter=4", "value", "higher", 3.41),
    ),
    "several values": (
        "clients.csv",
        "0,20000,6428.3,3.11\n1,20000,5003.7,3.99\n2,20000,4408.8,4.53\n",
        ("parameter1=1/parameter2=20000", "value4", "", 3.99),
    ),
    "row numbers": (
        "r.csv",
        '"","size","Ts"\n"1",256,0.0185\n"2",512,0.0767\n',
        ("size=512", "value", "", 0.0767),
    ),
    "titled tables": (
        "r.csv",
        "Simple; insert; query;\nplum; 1021; 40;\nsloe; 647; 25;\n\n"
        "Large; insert; query;\nplum; 7230; 61;\nsloe; 5239; 51;\n",
        ("Large/row=sloe", "query", "", 51),
    ),
    "text among times": (
        "r.csv",
        "rule,agendas,time\na,600,00:00:14\nb,720,about a day\nc,900,00:00:16\n",
        ("c/agendas=900", "time", "lower", 16),
    ),
}


@pytest.mark.parametrize("kind", TABLES)
def test_the_proposed_entry_reads_the_table(work, kind):
    name, text, (result, metric, better, value) = TABLES[kind]
    work.write(f"in/{name}", text)
    work.write("in/draw.plot", "set yrange [1:10]\nset size 1,2\nplot\n")
    refusal = work.run("report in --formats csv", status=2).stderr
    setting = re.search(r"--set '(inputs\.tables=.*?\])' and", refusal)[1]
    work.run(f"report in --formats csv --set '{setting}'")
    rows = work.table("benchmarks")
    (row,) = [row for row in rows if (row["name"], row["metric"]) == (result, metric)]
    assert (row["better"], float(row["value"])) == (better, value)
