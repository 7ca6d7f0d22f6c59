#!/bin/sh
# Writes a small project of invented data in the present catalog format, for FormatTest.
# Usage: write.sh FOLDER [DECANT COMMAND...]
set -eu
mkdir "$1"
cd "$1"
shift
[ $# -gt 0 ] || set -- decant
cat >decant.yaml <<'END'
tables:
  shop.sales: {from: sales-*.csv, mode: sync, partition: month(day), max-rejects: 1}
  stock: {from: stock.json, jq: '{sku, count}', mode: merge, key: sku, encoding: latin1}
  total: {sql: SELECT sum(amount) AS amount FROM shop.sales}
END
printf 'id;day;amount\n1;31/01/2024;1.234,5\n2;01/02/2024;7,25\n9;1;2;3\n' >sales-1.csv
echo '{"sku": "007", "count": 1} {"sku": "008", "count": 2}' >stock.json
"$@" run
echo '{"sku": "007", "count": 5}' >stock.json
"$@" run
