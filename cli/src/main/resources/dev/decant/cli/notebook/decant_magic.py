# Written by decant notebook, which keeps it up to date. Remove this line to keep your own changes.
"""Runs SQL through Decant and gives pandas DataFrames, or gives Spark its tables. Load it with %load_ext decant_magic."""

import contextlib
import datetime
import decimal
import json
import os
import pathlib
import re
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile

import numpy as np
import pandas as pd

PROJECT = pathlib.Path(__file__).resolve().parent
_LONGEST = 2**63 - 1
_views = None


class DecantError(Exception):
    """Decant's own message: the place, the cause and the remedy."""

    def _render_traceback_(self):
        return str(self).splitlines()


def sql(query, *arguments, **variables):
    """Runs a query. The arguments are those of `decant sql`, and each keyword is bound as $keyword."""
    command = [_launcher(), "sql", "-C", str(PROJECT), "--typed-rows", query, *map(str, arguments)]
    command += [f"--var={_setting(name, value)}" for name, value in variables.items()]
    with tempfile.TemporaryFile() as errors:
        run = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, check=False)
        errors.seek(0)
        messages = errors.read().decode(errors="replace")
    if run.returncode != 0:
        raise DecantError(messages.strip() or f"decant ended with exit code {run.returncode}")
    sys.stderr.write(messages)
    start = run.stdout.index(b"\n") + 1
    columns = json.loads(run.stdout[:start])
    blocks = list(_blocks(memoryview(run.stdout)[start:]))
    series = [_series(*column, blocks[index :: len(columns)]) for index, column in enumerate(columns)]
    frame = pd.DataFrame(dict(enumerate(series)), copy=False)
    frame.columns = [name for name, *_ in columns]
    return frame


def spark(settings=None):
    """Gives a PySpark session on this machine, in which the project's tables are views of their latest commit.

    The settings are Spark's, such as {"spark.driver.memory": "4g"}, and count when the session starts.
    """
    global _views
    _refresh_views()
    if _views is None:
        _views = _SparkViews(settings or {})
        ipython = sys.modules.get("IPython") and sys.modules["IPython"].get_ipython()
        if ipython and _refresh_views not in ipython.events.callbacks["pre_run_cell"]:
            ipython.events.register("pre_run_cell", _refresh_views)
    elif settings and settings != _views.settings:
        raise DecantError("error: Spark runs already, with other settings\n  hint: restart the kernel")
    return _views.session


def load_ipython_extension(ipython):
    from IPython.core.magic import no_var_expand

    @no_var_expand
    def decant(line, cell):
        """%%decant [NAME] [OPTIONS OF decant sql]

        Runs the cell as SQL, and keeps the DataFrame as NAME. `--var day` binds the Python variable day as $day.
        """
        words = shlex.split(line)
        name = words.pop(0) if words and words[0].isidentifier() else None
        for index, word in enumerate(words):
            if index > 0 and words[index - 1] == "--var" and "=" not in word:
                if ipython.user_ns.get(word) is None:
                    raise DecantError(f"error: --var {word} needs a Python variable of that name, with a value")
                words[index] = _setting(word, ipython.user_ns[word])
        frame = sql(cell, *words)
        if name:
            ipython.user_ns[name] = frame
        return frame

    ipython.register_magic_function(decant, "cell")


def _refresh_views(*_):
    global _views
    if _views and _views.is_stopped():
        _views.close()
        _views = None
    if _views:
        _views.refresh()


class _SparkViews:
    """A Spark session, and the Decant process that keeps the files of its views from being deleted."""

    def __init__(self, settings):
        try:
            from pyspark.sql import SparkSession
        except ImportError:
            raise DecantError("error: this kernel has no PySpark\n  hint: pip install pyspark") from None
        if SparkSession.getActiveSession():
            # It may have a cluster that cannot see these files, or a metastore that must not get these tables.
            raise DecantError("error: another Spark session is running\n  hint: stop it first, with spark.stop()")
        self.settings, self.folders, self.requests = dict(settings), {}, 0
        self.errors = tempfile.TemporaryFile()
        # In a process group of its own, it outlives the interrupt of a cell.
        self.lender = subprocess.Popen(
            [_launcher(), "notebook", "-C", str(PROJECT), "--lend-tables"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            start_new_session=True,
        )
        try:
            catalog, _ = self._ask()
            os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
            os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
            defaults = {
                "spark.master": "local[*]",
                "spark.driver.host": "127.0.0.1",
                "spark.driver.bindAddress": "127.0.0.1",
                "spark.ui.enabled": "false",
                "spark.sql.catalogImplementation": "in-memory",
                "spark.sql.warehouse.dir": catalog,
                "spark.sql.session.timeZone": "UTC",
                "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
            }
            self.session = SparkSession.builder.appName("decant").config(map={**defaults, **settings}).getOrCreate()
            self.context = self.session.sparkContext
            self.refresh()
        except BaseException:
            if hasattr(self, "session"):
                self.session.stop()
            self.close()
            raise

    def is_stopped(self):
        return self.context._jsc is None

    def refresh(self):
        latest = {(dataset, name): folder for dataset, name, folder in self._ask()[1]}
        for table in [table for table, folder in self.folders.items() if latest.get(table) != folder]:
            if table[0] is None:
                self.session.catalog.dropTempView(_spark_name(*table))
            else:
                self.session.sql(f"DROP TABLE IF EXISTS {_spark_name(*table)}")
            del self.folders[table]
        for table in latest.keys() - self.folders.keys():
            # Spark takes every path for a pattern.
            path = re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", latest[table])
            if table[0] is None:
                self.session.read.parquet(path).createOrReplaceTempView(_spark_name(*table))
            else:
                # A temporary view can be in no dataset.
                self.session.sql(f"CREATE DATABASE IF NOT EXISTS {_spark_name(table[0])}")
                self.session.catalog.createTable(_spark_name(*table), path, "parquet")
            self.folders[table] = latest[table]

    def close(self):
        with contextlib.suppress(BrokenPipeError):
            self.lender.stdin.close()
        self.lender.stdout.close()
        self.lender.wait()
        self.errors.close()

    def _ask(self):
        """Requests are numbered, since an interrupt may have left an answer unread."""
        self.requests += 1
        with contextlib.suppress(BrokenPipeError):
            self.lender.stdin.write(b"%d\n" % self.requests)
            self.lender.stdin.flush()
        for line in self.lender.stdout:
            request, *answer = json.loads(line)
            if int(request) == self.requests:
                return answer
        self.errors.seek(0)
        message = self.errors.read().decode(errors="replace").strip()
        raise DecantError(message or "error: Decant no longer holds Spark's tables\n  hint: restart the kernel")


def _spark_name(*parts):
    return ".".join("`" + part.replace("`", "``") + "`" for part in parts if part is not None)


def _setting(name, value):
    """A Python value is only text, though --var would fill in its placeholders."""
    return f"{name}={value}".replace("${", "$${")


def _launcher():
    noted = PROJECT / ".decant" / "launcher"
    for candidate in (os.environ.get("DECANT"), noted.is_file() and noted.read_text(encoding="utf-8"), "decant"):
        found = candidate and shutil.which(candidate)
        if found:
            return found
    raise DecantError("error: decant is not on PATH\n  hint: run decant notebook --no-launch in this project")


def _blocks(rest):
    """Yields the columns of each batch in turn: a long for each row, its null flag, and the text that the longs span."""
    while rest:
        rows, size = struct.unpack_from("<ii", rest)
        text = 8 + 9 * rows
        yield np.frombuffer(rest, "<i8", rows, 8), np.frombuffer(rest, bool, rows, text - rows), rest[text : text + size]
        rest = rest[text + size :]


def _series(name, kind, carrier, blocks):
    longs = np.concatenate([np.empty(0, "<i8"), *(block[0] for block in blocks)])
    nulls = np.concatenate([np.empty(0, bool), *(block[1] for block in blocks)])
    if carrier == "bigint":
        return pd.Series(pd.arrays.IntegerArray(longs, nulls))
    if carrier == "boolean":
        return pd.Series(pd.arrays.BooleanArray(longs != 0, nulls))
    if carrier == "double":
        return pd.Series(np.where(nulls, np.nan, longs.view("<f8")))
    if carrier != "text":
        return _times(name, kind, longs, nulls, "UTC" if carrier == "timestamptz" else None)
    # A text that repeats mostly has one span in its batch, and is then read once.
    texts, codes = [None], [np.empty(0, int)]
    for spans, absent, view in blocks:
        indexes, distinct = pd.factorize(spans[~absent])
        codes.append(np.zeros(len(spans), int))
        codes[-1][~absent] = indexes + len(texts)
        starts, data = distinct >> 32, bytes(view)
        texts += [data[start:end].decode() for start, end in zip(starts.tolist(), (starts + (distinct & 0xFFFFFFFF)).tolist())]
    return _parsed(name, kind, texts).take(np.concatenate(codes)).reset_index(drop=True)


def _times(name, kind, micros, nulls, zone):
    if (np.abs(micros) <= _LONGEST // 1000).all():
        times = pd.Series(np.where(nulls, np.datetime64("NaT"), (micros * 1000).view("datetime64[ns]")))
        return times.dt.tz_localize(zone) if zone else times
    endless = {_LONGEST: "infinity", -_LONGEST: "-infinity"}
    spelled = (text.replace("T", " ") + ("+00" if zone else "") for text in micros.view("datetime64[us]").astype(str))
    return _parsed(name, kind, [None if null else endless.get(*pair) for null, *pair in zip(nulls, micros, spelled)])


def _parsed(name, kind, texts):
    parse, dtype = next(rule for pattern, *rule in _TYPES if re.fullmatch(pattern, kind, re.DOTALL))
    try:
        values = texts if parse is str else [None if text is None else parse(text) for text in texts]
    except ValueError as reason:
        print(f"warning: the column {name} stays text: {reason}", file=sys.stderr)
        return pd.Series(texts, dtype="string")
    if dtype in ("Int64", "UInt64"):
        return _integers(values, dtype)
    try:
        return pd.Series(values, dtype=dtype)
    except pd.errors.OutOfBoundsDatetime:
        return pd.Series(values, dtype=object)


def _integers(values, dtype):
    # Left to itself, pandas takes integers through floats as soon as one is missing.
    try:
        numbers = np.array([value or 0 for value in values], dtype=dtype.lower())
    except OverflowError:
        return pd.Series(values, dtype=object)
    return pd.Series(pd.arrays.IntegerArray(numbers, np.array([value is None for value in values], dtype=bool)))


def _timestamp(text):
    match = re.fullmatch(r"([\d-]{10} [\d:]{8})(?:\.(\d+))?(\+00)?", text)
    if not match:
        raise ValueError(f"Python has no time {text}")
    seconds, fraction, zone = match.groups("")
    if len(fraction) > 6:
        return pd.Timestamp(text)
    return datetime.datetime.fromisoformat(f"{seconds}.{fraction:0<6}{zone and '+00:00'}")


def _time(text):
    seconds, _, fraction = text.partition(".")
    return datetime.time.fromisoformat(f"{seconds}.{fraction:0<6}")


def _blob(text):
    return text.encode("ascii").decode("unicode_escape").encode("latin-1")


# For each of DuckDB's types, how a value's text is read and which dtype holds it. The first match counts.
_TYPES = [
    (r"(?=.*DECIMAL)((STRUCT|MAP|UNION).*|.*\])", lambda text: json.loads(text, parse_float=decimal.Decimal), object),
    (r"(STRUCT|MAP|UNION).*|.*\]", json.loads, object),
    (r"UBIGINT", int, "UInt64"),
    (r"U?HUGEINT|BIGNUM", int, "Int64"),
    (r"FLOAT", float, "float64"),
    (r"DECIMAL.*", decimal.Decimal, object),
    (r"DATE", datetime.date.fromisoformat, object),
    (r"TIMESTAMP WITH TIME ZONE|TIMESTAMPTZ", _timestamp, "datetime64[ns, UTC]"),
    (r"TIMESTAMP.*", _timestamp, "datetime64[ns]"),
    (r"TIME", _time, object),
    (r"BLOB", _blob, object),
    (r".*", str, "string"),
]
