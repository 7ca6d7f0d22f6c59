# Bubble tea shops: a paged search API, asked once for each city, cleaned, checked and replaced as a whole.
#
# The pages in sample/ are generated: they have the shape of Yelp's answers, and no real shops.
# For the real API, whose terms limit what you may keep:
#
#   YELP_KEY=... decant run --var search=https://api.yelp.com/v3/businesses/search
vars:
  search: sample

tables:
  shops:
    from: ${search}
    each:
      city: ["San Jose, CA", "Oakland, CA"]
    params:
      categories: bubbletea
      location: ${city}
    headers:
      Authorization: Bearer ${env.YELP_KEY}
    # Yelp hands out 240 results at most, whatever total it reports.
    paging: {style: offset, records: .businesses, total: .total, size: 50, cap: 240}
    jq: |
      select(all(.categories[]; .alias != "foodtrucks"))
      | {id, name, rating, reviews: .review_count, city: .location.city, zip_code: .location.zip_code}
    # Neighbouring searches overlap, and stray far from their city.
    sql: SELECT DISTINCT * FROM input WHERE city <> 'Sacramento'
    mode: replace
    checks:
      unique: [id]
      not-null: [name]
      that: [rating BETWEEN 0 AND 5]

  shops_by_city:
    sql: |
      SELECT city, count(*) AS shops, round(avg(rating), 2) AS rating
      FROM shops
      GROUP BY city
      ORDER BY rating DESC

charts:
  best_cities: {sql: FROM shops_by_city, type: bar, x: city, y: rating}
