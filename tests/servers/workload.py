"""Seeded random SQL for a table with every column type, and for changes to its definition."""

import json
import random

TEXTS = ["", "a", "x,y", 'say "hi"', "it's", "back\\slash", "two\nlines", " padded", "北京", "\\N", "long " * 70]
ADDRESSES = ["::", "::1", "1::", "a:0:b:0:0:c:0:0", "::ffff:1.2.3.4", "1:2:3:0:5:6:7:8", "::1.2.3.4", "1:2:3:4:5:6:7:8"]
LABELS = ["red", "green", "蓝", "it's", "7"]


def quoted(text):
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'"


class Workload:
    def __init__(self, seed, is_mariadb, has_schema):
        self.has_schema = has_schema
        self.random = r = random.Random(seed)
        self.next_id, self.next_column = 1, 1
        self.ids, self.required = [], set()
        labels = ",".join(map(quoted, LABELS))
        kinds = [(f"{name}{sign}", self.integer(bits, bool(sign))) for sign in ("", " UNSIGNED") for name, bits in
                 (("TINYINT", 8), ("SMALLINT", 16), ("MEDIUMINT", 24), ("INT", 32), ("BIGINT", 64))]
        kinds += [(f"DECIMAL({p},{s})", self.decimal(p, s)) for p, s in ((5, 0), (4, 4), (18, 9), (65, 30), (12, 2))]
        kinds += [(f"{name}({digits})", make) for digits in (0, r.randint(1, 2), r.randint(3, 4), r.randint(5, 6))
                  for name, make in (("TIME", self.time), ("DATETIME", self.moment), ("TIMESTAMP", self.instant))]
        kinds += [(f"{name} CHARACTER SET {charset}", self.text) for name, charset in (
            ("CHAR(120)", "utf8mb4"), ("VARCHAR(400)", "gbk"), ("VARCHAR(10)", "utf8"), ("TINYTEXT", "utf16"),
            ("TEXT", "utf8mb4"), ("CHAR(9)", "ucs2"), ("MEDIUMTEXT", "utf32"), ("LONGTEXT", "big5"))]
        kinds += [(name, self.binary) for name in ("BINARY(6)", "VARBINARY(300)", "TINYBLOB", "LONGBLOB")]
        kinds += [(f"BIT({bits})", self.integer(bits, True)) for bits in (1, 12, 64)]
        kinds += [
            ("FLOAT", lambda: self.real(36)), ("DOUBLE", lambda: self.real(300)),
            ("YEAR", lambda: r.choice([0, 1901, 2019, 2155])),
            ("DATE", lambda: self.moment()[:11] + "'"), ("JSON", self.document),
            ("VARCHAR(20) CHARACTER SET latin1", lambda: quoted(r.choice(["plain", "Zoë €5"]))),
            (f"ENUM({labels})", lambda: r.randint(0, len(LABELS))), (f"SET({labels})", lambda: r.randrange(32)),
            ("POINT", lambda: f"POINT({r.randint(-9, 9)}, {r.random()})")]
        if is_mariadb:
            kinds += [("TEXT COMPRESSED", self.text), ("VARCHAR(400) COMPRESSED", self.text)]
        # Only a CREATE TABLE tells how these are printed.
        if has_schema:
            kinds += [("INT(6) ZEROFILL", self.integer(12, True)), ("DECIMAL(7,2) ZEROFILL", self.decimal(4, 2)),
                      ("FLOAT(8,2)", self.decimal(6, 2)), ("DOUBLE(16,5)", self.decimal(12, 5))]
        if has_schema and is_mariadb:
            kinds += [("UUID", lambda: f"'{r.getrandbits(48):012x}{r.choice('14')}abc8{r.getrandbits(60):015x}'"),
                      ("INET4", lambda: f"'10.0.{r.randrange(256)}.1'"), ("INET6", lambda: quoted(r.choice(ADDRESSES)))]
        r.shuffle(kinds)
        self.columns = {self.new_name(): kind for kind in kinds}

    def new_name(self):
        self.next_column += 1
        return f"c{self.next_column}"

    def integer(self, bits, is_unsigned):
        low = 0 if is_unsigned else -2 ** (bits - 1)
        return lambda: self.random.choice([low, low + 2 ** bits - 1, 0, low + self.random.getrandbits(bits)])

    def decimal(self, precision, scale):
        def digits(most):
            return "".join(self.random.choices("0012345699", k=self.random.randint(0, most)))
        return lambda: f"{self.random.choice(['', '-'])}0{digits(precision - scale)}.{digits(scale) or 0}"

    def real(self, most):
        r = self.random
        return f"{round(r.uniform(-9, 9), r.randint(0, 17))!r}e{r.choice([r.randint(-most, most), r.randint(-17, 17)])}"

    def clock(self, hours):
        r = self.random
        return f"{r.randrange(hours):02}:{r.randrange(60):02}:{r.randrange(60):02}.{r.choice([0, r.randrange(10**6)])}"

    def time(self):
        return quoted(self.random.choice(["", "-"]) + self.clock(self.random.choice([1, 24, 838])))

    def moment(self):
        r = self.random
        day = f"{r.choice([1000, 1969, 2019, 9998])}-{r.randint(1, 12):02}-{r.randint(1, 28):02}"
        return quoted(r.choice([f"{day} {self.clock(24)}"] * 8 + ["0000-00-00 00:00:00", "2019-00-00 00:00:00"]))

    def instant(self):
        return quoted(self.random.choice([f"{self.random.randint(1971, 2037)}-03-04 {self.clock(24)}", "0000-00-00"]))

    def text(self):
        return quoted(self.random.choice(TEXTS))

    def binary(self):
        return "x'" + self.random.choice([b"", b"abc", b"a\0", self.random.randbytes(5)]).hex() + "'"

    def document(self):
        r = self.random

        def value(depth):
            if depth < 3 and r.random() < 0.5:
                members = [value(depth + 1) for _ in range(r.randint(0, 3))]
                return members if r.random() < 0.5 else {r.choice(TEXTS[:9]): one for one in members}
            return r.choice([None, True, False, -5, 70000, -2 ** 40, 2 ** 64 - 1, 1.0, 1e-20, 0.25, "\x01", *TEXTS])
        if r.random() < 0.1:
            return f"JSON_ARRAY(1.50, CAST({self.time()} AS TIME), DATE '2019-07-01', TIMESTAMP '2019-07-01 10:00:00')"
        return quoted(json.dumps(value(0), ensure_ascii=False))

    def value(self, name):
        return "NULL" if name not in self.required and self.random.random() < 0.1 else str(self.columns[name][1]())

    def create(self):
        columns = ", ".join(f"{name} {kind} NULL" for name, (kind, _) in self.columns.items())
        return ["CREATE DATABASE shop CHARACTER SET utf8mb4", "USE shop", "CREATE TABLE plain (n INT) ENGINE=MyISAM",
                f"CREATE TABLE item (id INT PRIMARY KEY, {columns}) CHARACTER SET utf8mb4"]

    def insert(self, table="item", omits=False):
        self.ids.append(self.next_id)
        self.next_id += 1
        names = [name for name in self.columns if not omits or self.random.random() < 0.7]
        values = ", ".join(map(self.value, names))
        return f"INSERT INTO {table} (id, {', '.join(names)}) VALUES ({self.ids[-1]}, {values})"

    def update(self):
        cells = ", ".join(f"{name} = {self.value(name)}" for name in self.random.sample(list(self.columns), 4))
        return f"UPDATE item SET {cells} WHERE id = {self.random.choice(self.ids)}"

    def traffic(self):
        r = self.random
        self.next_id += 1
        xa = f"'x{self.next_id}'"
        return r.choice([
            lambda: [self.insert(omits=self.has_schema)], lambda: [self.insert()],
            lambda: [self.update(), self.update()],
            lambda: [f"DELETE FROM item WHERE id = {r.choice(self.ids)}"],
            lambda: [f"UPDATE item SET id = -id WHERE id % 7 = {r.randrange(7)}", "UPDATE item SET id = ABS(id)"],
            lambda: ["BEGIN", self.update(), "SAVEPOINT s", "INSERT INTO plain VALUES (1)", self.update(),
                     "ROLLBACK TO s", self.update(), r.choice(["COMMIT", "ROLLBACK"])],
            lambda: [f"XA START {xa}", self.update(), f"XA END {xa}", f"XA PREPARE {xa}",
                     f"XA {r.choice(['COMMIT', 'ROLLBACK'])} {xa}"]])()

    def alteration(self):
        """The clauses of an ALTER TABLE."""
        r = self.random
        old, other = r.sample(list(self.columns), 2)
        new = self.new_name()
        roll = r.randrange(5)
        if roll == 0:
            kind, default = r.choice([(("DECIMAL(8,2)", self.decimal(6, 2)), "NOT NULL DEFAULT 1.5"),
                                      (("VARCHAR(400)", self.text), "DEFAULT '新, 的' COMMENT 'after x'"),
                                      (("DATETIME(3)", self.moment), "NOT NULL"), (("INT", lambda: 5), "NULL")])
            self.columns[new] = kind
            self.required.add(new)
            return f"ADD COLUMN `{new}` {kind[0]} {default} {r.choice(['FIRST', f'AFTER {old}', ''])}, ADD KEY (id)"
        if roll == 1:
            del self.columns[old]
            return f"DROP {old}"
        if roll == 2 and self.has_schema:
            self.columns[new] = self.columns.pop(old)
            return f"CHANGE {old} {new} {self.columns[new][0]} NULL AFTER {other}"
        wider = {"DECIMAL(12,2)": "DECIMAL(14,4)", "DECIMAL(18,9)": "DECIMAL(18,3)", "DATETIME(0)": "DATETIME(6)",
                 "TINYINT": "DECIMAL(6,1)", "INT": "BIGINT", "SMALLINT": "VARCHAR(9)", "DATE": "DATETIME",
                 "FLOAT(8,2)": "DOUBLE"}
        for name, (kind, make) in r.sample(list(self.columns.items()), len(self.columns)):
            if kind in wider:
                self.columns[name] = (wider[kind], make)
                return f"MODIFY {name} {wider[kind]} NULL"
        return "ENGINE=InnoDB"

    def table_change(self):
        r = self.random
        roll = r.random()
        if roll < 0.1:
            return ["TRUNCATE item", self.insert(), self.insert()]
        if roll < 0.2:
            return ["CREATE TABLE fresh LIKE item", self.insert("fresh"),
                    "INSERT INTO fresh SELECT * FROM item WHERE id % 3 > 0",
                    "RENAME TABLE item TO stale, fresh TO item", "DROP TABLE stale"]
        before = set(self.columns)
        clauses = self.alteration()
        if roll < 0.7 or clauses.startswith("CHANGE"):
            return [f"/* by hand */ alter table shop.item {clauses}"]
        shared = ", ".join(["id", *sorted(before & set(self.columns))])
        return ["CREATE TABLE _item_gho LIKE item", f"ALTER TABLE _item_gho {clauses}",
                f"INSERT INTO _item_gho ({shared}) SELECT {shared} FROM item",
                "RENAME TABLE item TO _item_del, _item_gho TO item", "DROP TABLE _item_del"]
