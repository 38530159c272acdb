"""A throwaway MySQL or MariaDB server that listens only on a socket in its own folder."""

import getpass
import shutil
import subprocess
import time
from pathlib import Path


class Server:
    def __init__(self, program, work, settings):
        self.is_mariadb = "mariadb" in Path(program).name
        self.tools = Path(shutil.which(program)).parent
        self.data, self.socket, log = work / "data", work / "socket", work / "server.log"
        common = ["--no-defaults", f"--datadir={self.data}", f"--user={getpass.getuser()}"]
        own = ["--skip-networking", f"--socket={self.socket}", f"--pid-file={work / 'pid'}", f"--tmpdir={work}",
               "--log-bin=binlog", "--binlog-format=ROW", "--server-id=1", "--sync-binlog=0",
               "--innodb-flush-log-at-trx-commit=0", *([] if self.is_mariadb else ["--loose-mysqlx=OFF"])]
        set_up = ([self.tool("mariadb-install-db"), *common, "--auth-root-authentication-method=normal"]
                  if self.is_mariadb else [program, *common, "--initialize-insecure"])
        with open(log, "ab") as output:
            subprocess.run(set_up, stdout=output, stderr=output, check=True)
            self.process = subprocess.Popen([program, *common, *own, *(f"--{one}" for one in settings)],
                                            stdout=output, stderr=output)
        while not self.socket.exists():
            if self.process.poll() is not None:
                raise SystemExit(log.read_text())
            time.sleep(0.2)
        time.sleep(1)
        self.version = self.run(["SELECT VERSION()"])[0][0].decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def tool(self, name):
        return shutil.which(name, path=self.tools) or name

    def run(self, statements):
        """The rows that they print, as bytes, with None for NULL."""
        script = ";\n".join(["SET time_zone = '+08:00', sql_mode = ''", *statements, ""])
        done = subprocess.run([self.tool("mariadb" if self.is_mariadb else "mysql"), "--no-defaults", "--user=root",
                               f"--socket={self.socket}", "--default-character-set=utf8mb4", "--batch", "--comments",
                               "--skip-column-names"], input=script.encode(), capture_output=True)
        if done.returncode:
            raise SystemExit(done.stderr.decode(errors="replace")[-2000:])
        return [[None if value == b"NULL" else unescape(value) for value in line.split(b"\t")]
                for line in done.stdout.split(b"\n")[:-1]]

    def begin_file(self):
        """The names of the log's files, the new one last."""
        return [row[0].decode() for row in self.run(["FLUSH BINARY LOGS", "SHOW BINARY LOGS"])]


def unescape(value):
    return b"\\".join(part.replace(b"\\n", b"\n").replace(b"\\t", b"\t").replace(b"\\0", b"\0")
                      for part in value.split(b"\\\\"))
