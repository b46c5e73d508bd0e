"""A throwaway PostgreSQL on a free loopback port, for tests and benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from signal import SIGKILL, SIGQUIT, Signals
from typing import Any, Self
from urllib.parse import quote

import pg8000.native
import psutil

USER = "tutorloop"
_START_SECONDS = 120


def postgres_programs() -> Path | None:
    """The folder that has `initdb`. Debian keeps it off the path."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    debians = [path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return max(debians, key=lambda folder: float(folder.parent.name), default=None)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Cluster:
    def __init__(self, **settings: str) -> None:
        if (programs := postgres_programs()) is None:
            raise FileNotFoundError("PostgreSQL is not installed. Install it, or put its `initdb` on PATH.")
        self._programs, self.settings = programs, settings
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="tutorloop-pg-")), free_port()
        # With the characters that a URL has to escape.
        self.password = f"{secrets.token_hex(8)}@/:#?%+ é"
        self._process: subprocess.Popen[Any] | None = None
        # PostgreSQL refuses to run as root.
        self._run_as: dict[str, Any] = {"cwd": self.folder} | ({"user": "nobody"} if os.geteuid() == 0 else {})

    def __enter__(self) -> Self:
        try:
            self._give(self.folder)
            secret = self.add_file("password", self.password.encode())
            command = [f"{self._programs}/initdb", "-D", "data", "-U", USER, f"--pwfile={secret}", "--no-sync"]
            options = ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
            subprocess.run([*command, *options], check=True, stdout=subprocess.DEVNULL, **self._run_as)
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if self._process and self._process.poll() is None:
            self._process.send_signal(SIGQUIT)
            self._process.wait()
        shutil.rmtree(self.folder)

    def add_file(self, name: str, content: bytes) -> Path:
        path = self.folder / name
        path.touch(mode=0o600)
        path.write_bytes(content)
        self._give(path)
        return path

    def start(self) -> None:
        where = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": self.folder}
        options = [f"--{name}={value}" for name, value in (where | self.settings).items()]
        log, give_up_at = self.folder / "log", time.monotonic() + _START_SECONDS
        with log.open("ab") as output:
            command = [f"{self._programs}/postgres", "-D", "data", *options]
            self._process = subprocess.Popen(command, stdout=output, stderr=output, **self._run_as)
        while self._process.poll() is None and time.monotonic() < give_up_at:
            with suppress(pg8000.native.Error, OSError):
                self.run("SELECT 1")
                return
            time.sleep(0.05)
        raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()[-2000:]}")

    def send(self, signal: Signals) -> list[psutil.Process]:
        """To every process of it."""
        assert self._process
        postmaster = psutil.Process(self._process.pid)
        # Stopped first, so that it starts no other meanwhile.
        postmaster.suspend()
        processes = [*postmaster.children(), postmaster]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal)
        return processes

    def kill(self) -> None:
        assert self._process
        killed = self.send(SIGKILL)
        self._process.wait()
        # A new server refuses to start while any of them has the old shared memory.
        for process in killed:
            with suppress(psutil.NoSuchProcess):
                while process.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.01)

    def run(self, statement: str) -> Any:
        login = {"password": self.password, "host": "127.0.0.1", "port": self.port, "database": "postgres"}
        with closing(pg8000.native.Connection(USER, **login, ssl_context=False)) as connection:
            return connection.run(statement)

    def new_database(self, options: str = "") -> str:
        """Its URL."""
        name = f"db_{secrets.token_hex(6)}"
        self.run(f"CREATE DATABASE {name} {options}")
        return f"postgresql://{USER}:{quote(self.password, safe='')}@127.0.0.1:{self.port}/{name}"

    def _give(self, path: Path) -> None:
        if user := self._run_as.get("user"):
            shutil.chown(path, user)
