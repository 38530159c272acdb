#!/usr/bin/env python3
"""Records a random workload on a real server, and holds each day's snapshot to the server's own SELECT."""

import argparse
import datetime
import gzip
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from server import Server
from workload import Workload

LOAD_DAY = datetime.date(2019, 6, 25)
FIELD = re.compile(rb'("(?:[^"]|"")*"|[^,\n]*)([,\n])')


def field_of(value):
    if value is None:
        return b"\\N"
    try:
        value.decode()
    except UnicodeDecodeError:
        return b"0x" + value.hex().upper().encode()
    return b'"' + value.replace(b'"', b'""') + b'"' if value == b"\\N" or re.search(b'[,"\r\n]', value) else value


def select(server):
    """Each row's fields by column."""
    kinds = {row[0]: row[1] for row in server.run(["SHOW COLUMNS FROM shop.item"])}
    listed = ", ".join(name.decode() + (" + 0" if kind.startswith(b"bit") else "") for name, kind in kinds.items())
    rows = server.run([f"SELECT {listed} FROM shop.item ORDER BY id"])
    return [dict(zip(kinds, map(field_of, row))) for row in rows]


def csv_of(names, rows):
    return b"".join(b",".join(line) + b"\n" for line in [names, *([row.get(n, b"\\N") for n in names] for row in rows)])


def rows_in(text):
    lines = [[]]
    for field, end in FIELD.findall(text):
        lines[-1].append(field)
        lines += [[]] * (end == b"\n")
    return [dict(zip(lines[0], line)) for line in lines[1:-1]]


def record(server, args, folder):
    """Returns every day's rows, with each renamed column under its last name."""
    workload = Workload(args.seed, server.is_mariadb, not args.without_schema)
    server.run(workload.create() + [workload.insert() for _ in range(args.rows)])
    rows = select(server)
    (folder / "dimension.csv").write_bytes(csv_of(list(rows[0]), rows))
    (folder / "schema.sql").write_bytes(server.run(["SHOW CREATE TABLE shop.item"])[0][1] + b";\n")
    first = len(server.begin_file()) - 1
    truth = []
    for number in range(1, args.days + 1):
        day = LOAD_DAY + datetime.timedelta(number)
        midnight = datetime.datetime.fromisoformat(f"{day}T00:00+08:00").timestamp()
        sql = ["USE shop"]
        for second in sorted(workload.random.sample(range(86400), args.rows)):
            changes_table = workload.random.random() < 1 / args.rows
            sql += [f"SET TIMESTAMP = {int(midnight) + second}",
                    *(workload.table_change() if changes_table else workload.traffic())]
        server.run(sql + ["FLUSH BINARY LOGS"] * (number % 3 == 0))
        for old, new in re.findall(rb"CHANGE (\w+) (\w+)", "\n".join(sql).encode()):
            truth = [{new if name == old else name: field for name, field in row.items()} for row in truth]
        truth += [row | {b"day": str(day).encode()} for row in select(server)]
    (folder / "binlog").mkdir()
    for name in server.begin_file()[first:-1]:
        shutil.copyfile(server.data / name, folder / "binlog" / name)
    return truth


def count_differences(args, folder, truth):
    command = [args.cli, "snapshot", "--dimension", folder / "dimension.csv", "--loaded-on", str(LOAD_DAY),
               "--changes", folder / "binlog", "--source-table", "shop.item", "--time-zone", "+08:00",
               *([] if args.without_schema else ["--schema", folder / "schema.sql"])]
    differences = 0
    for day in sorted({row[b"day"] for row in truth}):
        done = subprocess.run([*command, "--until", day, "--as-of", day], capture_output=True)
        if done.returncode or b"lost changes" in done.stderr:
            if differences == 0:
                print(done.stderr.decode().splitlines()[-1])
            differences += 1
        got = {row[b"id"]: row for row in rows_in(done.stdout)}
        wanted = {row[b"id"]: row for row in truth if row[b"day"] == day}
        for key in got.keys() | wanted.keys():
            ours, theirs = got.get(key, {}), wanted.get(key, {})
            for name in (ours.keys() | theirs.keys()) - {b"day"}:
                if ours.get(name, b"\\N") != theirs.get(name, b"\\N"):
                    if differences < 8:
                        print(day, key, name, "ours", ours.get(name), "server's", theirs.get(name))
                    differences += 1
    return differences


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("server", help="mysqld or mariadbd")
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE", help="for the server")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--days", type=int, default=14)
    parser.add_argument("--rows", type=int, default=30, help="at the start, and transactions each day")
    parser.add_argument("--without-schema", action="store_true", help="needs binlog_row_metadata=FULL")
    parser.add_argument("--keep", type=Path, help="a new folder for the recording")
    args = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as work:
        folder = args.keep or Path(work) / "recording"
        folder.mkdir(parents=True)
        with Server(args.server, Path(work), args.settings) as server:
            truth = record(server, args, folder)
        names = list(dict.fromkeys(name for row in truth for name in row))
        (folder / "select.csv.gz").write_bytes(gzip.compress(csv_of(names, truth), mtime=0))
        differences = count_differences(args, folder, truth)
    print(f"{server.version} {' '.join(args.settings)}: {differences} differences in {len(truth)} rows")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
