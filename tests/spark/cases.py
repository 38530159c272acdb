"""Runs what `zipperlab-cli sql` and `repair --sql` write on Spark with Hive tables."""

import csv
import io
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

CLI = sys.argv[1]
DIMENSION = "id,city\n1,杭州\n2,it's\n3,\\N\n"
# The 30th moves a row out of an open partition, and the 1st has an update, a delete and an insert.
LOG = """id,city,type,dt
4,a,insert,2019-06-29
1,b,update,2019-06-29
1,c,update,2019-06-29
4,d,update,2019-06-30
2,e,update,2019-07-01
3,\\N,delete,2019-07-01
5,f,insert,2019-07-01
5,f,delete,2019-07-02
"""
SOURCE = ["--dimension", "dimension.csv", "--changes", "log.csv"]
STATEMENT = re.compile(r"(?:--[^\n]*|'(?:\\.|[^'\\])*'|`[^`]*`|[^;'`])+", re.DOTALL)


def cli(*arguments: str) -> str:
    done = subprocess.run([CLI, *arguments], capture_output=True, text=True, check=False)
    assert done.returncode < 2, done.stderr
    return done.stdout


def script(*arguments: str) -> str:
    return cli("sql", "--dialect", "spark", *arguments)


def statements(text: str) -> list[str]:
    return [some for some in STATEMENT.findall(text) if re.sub(r"--[^\n]*", "", some).strip()]


class Warehouse:
    def __init__(self, spark: SparkSession, name: str) -> None:
        self.spark = spark
        spark.sql(f"CREATE DATABASE {name}")
        spark.sql(f"USE {name}")

    def run(self, text: str, count: int | None = None) -> list[list]:
        """Each statement's rows. With a count, it stops there, as a failure would."""
        return [self.spark.sql(some).collect() for some in statements(text)[:count]]

    def expect(self, table_csv: str, name: str = "user_link") -> None:
        header, *rows = csv.reader(io.StringIO(table_csv))
        stored = self.spark.table(name).collect()
        found = sorted(["\\N" if row[column] is None else row[column] for column in header] for row in stored)
        assert found == sorted(rows), f"\nSpark:  {found}\nengine: {sorted(rows)}"

    def drop(self, partitions: list) -> None:
        for row in partitions:
            spec = ", ".join(f"{column} = '{value}'" for column, value in row.asDict().items())
            self.spark.sql(f"ALTER TABLE user_link DROP PARTITION ({spec})")


def jobs_then_rerun(warehouse: Warehouse, *conventions: str) -> None:
    warehouse.run(script(*SOURCE, *conventions, "--with-data"))
    warehouse.expect(cli("build", *SOURCE, *conventions))
    corrected = [*SOURCE, *conventions, "--corrected", "fix.csv"]
    warehouse.run(script(*corrected, "--from", "2019-07-01", "--with-data"))
    warehouse.expect(cli("build", *corrected))


def failure_midway(warehouse: Warehouse) -> None:
    warehouse.run(script(*SOURCE, "--with-data", "--mistake", "stale-open"))
    warehouse.expect(cli("simulate", *SOURCE, "--mistake", "stale-open"))
    assert {row.finding for rows in warehouse.run(script(*SOURCE, "--audit")) for row in rows if "finding" in row} == {
        "stale-open",
        "open-twice",
        "overlap",
    }
    rerun = script(*SOURCE, "--from", "2019-07-01")
    overwrites = [place for place, some in enumerate(statements(rerun)) if "INSERT OVERWRITE" in some]
    for place in overwrites[:2]:
        warehouse.run(rerun, place + 1)
    warehouse.run(rerun)
    warehouse.expect(cli("build", *SOURCE))
    assert not any("finding" in row for rows in warehouse.run(script(*SOURCE, "--audit")) for row in rows)


def template(warehouse: Warehouse, *conventions: str) -> None:
    early = [*SOURCE, *conventions, "--until", "2019-06-29"]
    whole = statements(script(*SOURCE, *conventions, "--with-data"))
    warehouse.run(";".join(whole[: next(place for place, some in enumerate(whole) if "==== Daily" in some)]))
    run_twice = [("06-29", "06-28", "daily")] * 2
    for day, before, job in [*run_twice, ("06-30", "06-29", "daily"), ("07-01", "06-30", "close-out")]:
        warehouse.spark.sql(f"SET day = 2019-{day}")
        warehouse.spark.sql(f"SET day_before = 2019-{before}")
        warehouse.drop(warehouse.run(script(*early, "--job", job))[-1])
    warehouse.expect(cli("build", *SOURCE, *conventions, "--until", "2019-07-01"))


def repair_from_a_sample(warehouse: Warehouse) -> None:
    def rows_of(text: str, ids: str) -> list[str]:
        return [line for line in text.splitlines(keepends=True)[1:] if line[0] in ids]

    warehouse.run(script(*SOURCE, "--with-data", "--mistake", "stale-open"))
    broken = cli("simulate", *SOURCE, "--mistake", "stale-open")
    header = broken.splitlines(keepends=True)[0]
    Path("sample.csv").write_text(header + "".join(rows_of(broken, "12")))
    cli("repair", "--table", "sample.csv", "--dialect", "spark", "--sql", "repair.sql")
    warehouse.run(Path("repair.sql").read_text())
    warehouse.expect(header + "".join(rows_of(cli("build", *SOURCE), "12") + rows_of(broken, "345")))

    table, log, _ = warehouse.run(script(*SOURCE, "--extract", "--one-in", "2"))[-3:]
    assert table and {row.id for row in log} == {row.id for row in table} < set("12345")


def awkward_names(warehouse: Warehouse) -> None:
    header = '编号,"a ""b\' `c`",d;e,${env:HOME},select'
    Path("odd_dimension.csv").write_text(f"{header}\n1,'; DROP TABLE x; --,${{env:HOME}},`,\\\n")
    Path("odd_log.csv").write_text(f'{header},type,dt\n1,"a\nb""",;,茶\t,%,update,2019-06-29\n')
    odd = ["--dimension", "odd_dimension.csv", "--changes", "odd_log.csv"]
    warehouse.run(script(*odd, "--with-data", "--name", "order"))
    warehouse.expect(cli("build", *odd), "`order`")


CASES = {
    "monthly": jobs_then_rerun,
    "continuous": lambda some: jobs_then_rerun(some, "--layout", "continuous", "--end-date", "inclusive"),
    "by_end": lambda some: jobs_then_rerun(some, "--partition-by", "end"),
    "by_status": lambda some: jobs_then_rerun(some, "--partition-by", "status"),
    "unpartitioned": lambda some: jobs_then_rerun(some, "--partition-by", "none", "--open-end", "null"),
    "failure_midway": failure_midway,
    "template": lambda some: template(some, "--end-date", "inclusive"),
    "template_by_status": lambda some: template(some, "--partition-by", "status"),
    "repair_from_a_sample": repair_from_a_sample,
    "awkward_names": awkward_names,
}


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("dimension.csv").write_text(DIMENSION)
        Path("log.csv").write_text(LOG)
        Path("fix.csv").write_text("id,city,type,dt\n1,late,update,2019-07-01\n5,g,insert,2019-07-01\n")
        settings = {"ui.enabled": "false", "ui.showConsoleProgress": "false", "sql.shuffle.partitions": "1"}
        builder = SparkSession.builder.master("local[2]").config("spark.driver.bindAddress", "127.0.0.1")
        spark = builder.config(map={f"spark.{name}": value for name, value in settings.items()})
        session = spark.enableHiveSupport().getOrCreate()
        session.sparkContext.setLogLevel("OFF")
        failures = 0
        for name in sys.argv[2:] or CASES:
            started = time.monotonic()
            try:
                CASES[name](Warehouse(session, name))
                print(f"ok    {name} ({time.monotonic() - started:.0f} s)", flush=True)
            except (AssertionError, PySparkException, Py4JJavaError) as error:
                failures += 1
                print(f"FAIL  {name}: {type(error).__name__} {str(error)[:900]}", flush=True)
        print(f"Spark {session.version}: {failures} failed")
        session.stop()
        return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
