tables:
  shop.sales: {from: sales-*.csv, mode: sync, partition: month(day), max-rejects: 1}
  stock: {from: stock.json, jq: '{sku, count}', mode: merge, key: sku, encoding: latin1}
  total: {sql: SELECT sum(amount) AS amount FROM shop.sales}
