# A web server's gzipped W3C logs, with the busiest addresses and a summary of each day.
#
# The files in sample/ are generated: their addresses, cookies and pages are invented.
# For your own logs (if the sample is loaded, add --rebuild once):
#
#   decant run --var logs=/var/log/site
vars:
  logs: sample

tables:
  requests:
    from: ${logs}/*.log.gz
    mode: sync # today's log is still growing, so a changed file replaces its own rows
    edition: ${logs} # the sample's rows and real ones are never mixed

  top_addresses:
    sql: |
      SELECT c_ip AS address, count(*) AS hits
      FROM requests GROUP BY address ORDER BY hits DESC, address LIMIT 5

  daily:
    sql: |
      SELECT date, count(*) AS hits, count(DISTINCT c_ip) AS addresses,
             count(*) FILTER (sc_status >= 400) AS errors
      FROM requests GROUP BY date ORDER BY date
