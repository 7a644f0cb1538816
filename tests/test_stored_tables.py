"""A results.json from a later version may hold tables that this one does not know."""

import json


def store_with_table(work, name, table, columns, rows):
    work.write("in/r.csv", "name,value,unit\nparse,1,ms\n")
    work.run(f"report in -o {name} --label machine={name}")
    stored = json.loads(work.text(f"{name}/results.json"))
    stored["tables"][table] = {"title": "Energy", "row": "a rail", "rows": rows, "columns": [
        {"id": key, "title": key, "type": kind, "role": "key"} for key, kind in columns]}
    work.write(f"{name}.json", json.dumps(stored, separators=(",", ":")))


def test_an_unknown_table_is_kept(work):
    store_with_table(work, "a", "energy", [("rail", "text"), ("joules", "number")], [["cpu", 2.5]])
    work.run("report a.json")
    assert work.table("energy") == [{"rail": "cpu", "joules": "2.5"}]
    tables = json.loads(work.text("report/results.json"))["tables"]
    assert tables["energy"]["rows"] == [["cpu", 2.5]]


def test_unknown_tables_merge_only_if_their_columns_agree(work):
    store_with_table(work, "a", "energy", [("joules", "number")], [[1]])
    store_with_table(work, "b", "energy", [("joules", "number")], [[2]])
    store_with_table(work, "c", "energy", [("watts", "number")], [[3]])
    work.run("report a.json b.json c.json")
    assert [row["joules"] for row in work.table("energy")] == ["1", "2"]
    assert [row["watts"] for row in work.table("energy-2")] == ["3"]


def test_an_unknown_table_stays_within_the_data_folder(work):
    store_with_table(work, "a", "../../energy", [("joules", "number")], [[1]])
    work.run("report a.json")
    assert work.table("energy") == [{"joules": "1"}]


def test_texts_and_small_numbers_are_valid_json(work):
    name = 'say "é/\\" now'
    cell = '"' + name.replace('"', '""') + '"'
    work.write("in/a.csv", f"name,value,unit\n{cell},0.1,s\n{cell},2e-9,s\n")
    work.run("report in --formats json")
    table = json.loads(work.text("report/results.json"))["tables"]["metrics"]
    (row,) = (dict(zip((column["id"] for column in table["columns"]), cells))
              for cells in table["rows"])
    assert (row["name"], sorted(row["samples"])) == (name, [2e-9, 0.1])
