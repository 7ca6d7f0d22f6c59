# Yesterday's export, fetched by SFTP every night: unzipped, cleaned, and added to one table.
#
# The files in sample/ are generated: three days of invented orders.
# For a real server (if the sample is loaded, add --rebuild once):
#
#   decant run --var 'export=sftp://etl@files.example.org/incoming/input-${date-1d}.zip'
#
# A run also fetches the days missed since the last one. To fill in the past, add --date 2024-01-01..today.
vars:
  export: sample/input-*.zip

tables:
  orders:
    from: ${export}
    members: "*.csv"
    strip-controls: true
    trim: true
    date-format: "%d/%m/%Y"
    types:
      amount: decimal(10,2)
    # If a day's file is sent again with corrections, it replaces that day's rows.
    mode: sync
    edition: ${export} # the sample's rows and real ones are never mixed
    checks:
      unique: [order_id]
      not-null: [order_date, amount]

  sales_by_day:
    sql: |
      SELECT order_date, channel, count(*) AS orders, sum(amount) AS amount
      FROM orders
      GROUP BY ALL
      ORDER BY ALL
