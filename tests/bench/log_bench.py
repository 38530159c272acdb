#!/usr/bin/env python3
"""Times `build` on a million row changes: a real binlog beside the server's own printer, and JSON beside DuckDB."""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "servers"))
from server import Server  # noqa: E402

IDS, CHANGES, DAYS, START = 200_000, 1_000_000, 50, 1_561_046_400
CITIES = ["北京", "上海", "杭州", "São Paulo", "Washington, D.C."]
CREATE = ("CREATE TABLE user (id BIGINT PRIMARY KEY, name VARCHAR(40), city VARCHAR(40), balance DECIMAL(12,2),"
          " born DATE, modify_time DATETIME) CHARACTER SET utf8mb4")
TYPES = {"id": "bigint", "name": "varchar(40)", "city": "varchar(40)", "balance": "decimal(12,2)", "born": "date",
         "modify_time": "datetime"}
# Each day's last change of an id, as a continuous zipper table. That is less than `build` does: nothing is compared,
# and no row is cut at a month.
ZIPPER = """COPY (SELECT * EXCLUDE (gone, n) FROM (
  SELECT *, coalesce(lead(start_date) OVER (PARTITION BY id ORDER BY start_date), DATE '9999-12-31') AS end_date
  FROM (SELECT * FROM ({}) QUALIFY row_number() OVER (PARTITION BY id, start_date ORDER BY n DESC) = 1))
  WHERE NOT gone ORDER BY id, start_date) TO '{}'"""
ROWS = {
    "canal": "SELECT unnest(data, recursive := true), type = 'DELETE' AS gone, row_number() OVER () AS n,"
             " epoch_ms(es + 28800000)::DATE AS start_date FROM read_ndjson('{}')",
    "maxwell": "SELECT data.*, type = 'delete' AS gone, row_number() OVER () AS n,"
               " epoch_ms(ts * 1000 + 28800000)::DATE AS start_date FROM read_ndjson('{}')",
    "debezium": "SELECT after.*, op = 'd' AS gone, source.pos AS n,"
                " epoch_ms(source.ts_ms + 28800000)::DATE AS start_date FROM read_ndjson('{}')"}


def changes():
    """(second, row before or None, row after)"""
    r, rows = random.Random(1), {}
    for number in range(CHANGES):
        key, second = number if number < IDS else r.randrange(IDS), START + number * DAYS * 86400 // CHANGES
        old = rows.get(key)
        rows[key] = {"id": key, "name": f"user {key}", "city": r.choice(CITIES), "balance": f"{r.random() * 999:.2f}",
                     "born": "1990-01-02", "modify_time": time.strftime("%F %T", time.gmtime(second))}
        yield second, old, rows[key]


def message(tool, number, second, old, row):
    changed = old and {name: value for name, value in old.items() if row[name] != value}
    if tool == "maxwell":
        return {"database": "shop", "table": "user", "type": "update" if old else "insert", "ts": second,
                "xid": number, "commit": True, "data": row, "old": changed}
    if tool == "canal":
        return {"data": [row | {"id": str(row["id"])}], "database": "shop", "es": second * 1000, "id": number,
                "isDdl": False, "mysqlType": TYPES, "old": old and [changed], "pkNames": ["id"], "sql": "",
                "sqlType": dict.fromkeys(TYPES, 12), "table": "user", "ts": second * 1000 + 5,
                "type": "UPDATE" if old else "INSERT"}
    source = {"version": "2.5.0.Final", "connector": "mysql", "name": "shop", "ts_ms": second * 1000,
              "snapshot": "false", "db": "shop", "table": "user", "server_id": 1, "gtid": None,
              "file": "binlog.000002", "pos": 400 * number, "row": 0, "thread": 7, "query": None}
    return {"before": old, "after": row, "source": source, "op": "u" if old else "c", "ts_ms": second * 1000 + 5}


def record(program, folder):
    """One change to a transaction, as an application writes them."""
    sql = ["USE shop"]
    for second, _, row in changes():
        sql += [f"SET TIMESTAMP = {second}", f"REPLACE INTO user VALUES {tuple(row.values())}"]
    with tempfile.TemporaryDirectory() as work, Server(program, Path(work), []) as server:
        server.run(["CREATE DATABASE shop", "USE shop", CREATE])
        first = len(server.begin_file()) - 1
        server.run(sql)
        folder.mkdir()
        for name in server.begin_file()[first:-1]:
            shutil.copyfile(server.data / name, folder / name)


def best_of(work):
    def seconds():
        begin = time.perf_counter()
        work()
        return time.perf_counter() - begin
    return min(seconds() for _ in range(3))


def main():
    import duckdb
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("folder", type=Path, help="the inputs are made here once")
    parser.add_argument("servers", nargs="*", help="mysqld or mariadbd")
    args = parser.parse_args()
    args.folder.mkdir(exist_ok=True)
    schema, output = args.folder / "schema.sql", args.folder / "table.csv"
    schema.write_text(CREATE)

    def timed(*command):
        return best_of(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True))

    def report(path, peer, theirs):
        ours = timed(args.cli, "build", "--changes", path, "--schema", schema, "--time-zone", "+08:00", "-o", output)
        print(f"{path.name}: build {ours:.2f} s, {peer} {theirs:.2f} s, {theirs / ours:.1f}x")

    for program in args.servers:
        folder = args.folder / Path(program).name
        if not folder.exists():
            record(program, folder)
        printer = shutil.which("mysqlbinlog", path=Path(program).parent) or "mariadb-binlog"
        report(folder, "mysqlbinlog -v", timed(printer, "--no-defaults", "-v", *sorted(folder.iterdir())))
    for tool, rows in ROWS.items():
        path = args.folder / f"{tool}.json"
        if not path.exists():
            with open(path, "w", encoding="utf-8") as file:
                for number, change in enumerate(changes()):
                    print(json.dumps(message(tool, number, *change), ensure_ascii=False, separators=",:"), file=file)
        report(path, "DuckDB", best_of(lambda: duckdb.connect().sql(ZIPPER.format(rows.format(path), output))))


if __name__ == "__main__":
    main()
