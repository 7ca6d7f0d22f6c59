"""Generates the files beside it, which have what DuckDB cannot write. Needs pyarrow."""

from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq


def write(name, **columns):
    pq.write_table(pa.table(columns), name, store_schema=False)


wide = pa.decimal256(76, 38)
write("utc-nanos.parquet", at=pa.array([1000, 1700000000123456789, None], pa.timestamp("ns", "UTC")))
write("wide-decimals.parquet", amount=pa.array([Decimal("1" * 38 + "." + "2" * 38), Decimal("-1.5"), None], wide))
write("nested-wide-decimals.parquet", amounts=pa.array([[Decimal(1)]], pa.list_(wide)))
write("twin-names.parquet", Id=[1], id=[2])
pq.write_table(
    pa.table({"word": ["first", "second"]}),
    "checksums.parquet",
    compression="none",
    store_schema=False,
    write_page_checksum=True,
    write_statistics=False,
)
