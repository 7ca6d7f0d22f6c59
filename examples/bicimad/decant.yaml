# Madrid's public bicycles: a page of links to zipped, Latin-1 JSON becomes one row for each GPS point.
#
# The files in sample/ are generated: they have the shape of the real ones, and no real trips.
# For the real data, which is tens of gigabytes (if the sample is loaded, add --rebuild once):
#
#   decant run --var 'page=https://opendata.emtmadrid.es/Datos-estaticos/Datos-generales-(1)'
vars:
  page: sample/index.html

tables:
  points:
    from: ${page}
    links: Bicimad\.aspx$
    encoding: iso-8859-1
    jq: |
      .track.features[]? as $point
      | {
          trip: ._id,
          started: .unplug_hourTime,
          travel_time,
          age_range: .ageRange,
          zip_code,
          from_station: .idunplug_station,
          to_station: .idplug_station,
          longitude: $point.geometry.coordinates[0],
          latitude: $point.geometry.coordinates[1],
          address: $point.properties.var,
          speed: $point.properties.speed,
          seconds: $point.properties.secondsfromstart
        }
    partition: month(started)
    edition: ${page} # the sample's rows and real ones are never mixed

  # A table with no `from` is a model. It is computed again whenever `points` changes.
  minutes_by_age:
    sql: |
      SELECT age_range, count(*) AS trips, round(median(travel_time) / 60, 1) AS median_minutes
      FROM (SELECT DISTINCT trip, age_range, travel_time FROM points)
      GROUP BY age_range
      ORDER BY age_range
