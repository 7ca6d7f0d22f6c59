# New York's for-hire vehicles: a Parquet file for each month, a lookup table, and three questions as models.
#
# The files in sample/ are generated: they have the shape of the Taxi & Limousine Commission's, and no real trips.
# For the real data (if the sample is loaded, add --rebuild once):
#
#   decant run --var site=https://d37ci6vzurychx.cloudfront.net --var months=2019-01..2020-12
vars:
  site: sample
  months: 2019-09..2019-11 # or 2019-01..today
  day: 2019-10-15

tables:
  trips:
    from: ${site}/trip-data/fhv_tripdata_${month}.parquet
    each:
      month: ${months}
    # Months are published late, so the last ones may be absent. A gap before them is an error.
    missing: trailing
    tag: [month]
    edition: ${site} # the sample's rows and real ones are never mixed

  zones:
    from: ${site}/misc/taxi_zone_lookup.csv
    mode: replace
    checks:
      unique: [locationid]

  # How many trips began on a given day? Variables reach SQL as $name.
  trips_on_day:
    sql: SELECT count(*) AS trips FROM trips WHERE pickup_datetime::DATE = $day::DATE

  # How many hours did the longest trip take?
  longest_trip:
    sql: SELECT round(max(epoch(dropoff_datetime - pickup_datetime)) / 3600, 2) AS hours FROM trips

  # In which zone do the fewest trips begin?
  quietest_zone:
    sql: |
      SELECT borough, zone, count(*) AS trips
      FROM trips JOIN zones ON trips.pulocationid = zones.locationid
      GROUP BY ALL
      ORDER BY count(*), zone
      LIMIT 1
