# Written by decant notebook, which keeps it up to date. Remove this line to keep your own changes.
"""Runs SQL through Decant and gives pandas DataFrames. Load it with %load_ext decant_magic."""

import datetime
import decimal
import json
import os
import pathlib
import re
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd

PROJECT = pathlib.Path(__file__).resolve().parent


class DecantError(Exception):
    """Decant's own message: the place, the cause and the remedy."""

    def _render_traceback_(self):
        return str(self).splitlines()


def sql(query, *arguments, **variables):
    """Runs a query. The arguments are those of `decant sql`, and each keyword is bound as $keyword."""
    command = [_launcher(), "sql", "-C", str(PROJECT), "--typed-rows", query, *map(str, arguments)]
    command += [f"--var={name}={value}" for name, value in variables.items()]
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    messages = run.stderr.decode(errors="replace")
    if run.returncode != 0:
        raise DecantError(messages.strip() or f"decant ended with exit code {run.returncode}")
    sys.stderr.write(messages)
    header, *lines = run.stdout.splitlines()
    columns = json.loads(header)
    rows = [json.loads(line) for line in lines]
    frame = pd.DataFrame(
        {index: _series(name, kind, [row[str(index)] for row in rows]) for index, (name, kind) in enumerate(columns)}
    )
    frame.columns = [name for name, _ in columns]
    return frame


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
                words[index] = f"{word}={ipython.user_ns[word]}"
        frame = sql(cell, *words)
        if name:
            ipython.user_ns[name] = frame
        return frame

    ipython.register_magic_function(decant, "cell")


def _launcher():
    noted = PROJECT / ".decant" / "launcher"
    for candidate in (os.environ.get("DECANT"), noted.is_file() and noted.read_text(encoding="utf-8"), "decant"):
        found = candidate and shutil.which(candidate)
        if found:
            return found
    raise DecantError("error: decant is not on PATH\n  hint: run decant notebook --no-launch in this project")


def _series(name, kind, texts):
    parse, dtype = next(rule for pattern, *rule in _TYPES if re.fullmatch(pattern, kind, re.DOTALL))
    try:
        values = [None if text is None else parse(text) for text in texts]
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
    (r"BOOLEAN", lambda text: text == "true", "boolean"),
    (r"UBIGINT", int, "UInt64"),
    (r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM", int, "Int64"),
    (r"DOUBLE|FLOAT", float, "float64"),
    (r"DECIMAL.*", decimal.Decimal, object),
    (r"DATE", datetime.date.fromisoformat, object),
    (r"TIMESTAMP WITH TIME ZONE|TIMESTAMPTZ", _timestamp, "datetime64[ns, UTC]"),
    (r"TIMESTAMP.*", _timestamp, "datetime64[ns]"),
    (r"TIME", _time, object),
    (r"BLOB", _blob, object),
    (r".*", str, "string"),
]
