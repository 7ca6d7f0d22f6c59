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
        + .coordinates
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

# decant serve shows these; decant chart --all --out boba.html writes them as one page.
filters:
  city: {title: City, sql: SELECT DISTINCT city FROM shops, all: true}
  rating: {title: Rating, type: numbers}

charts:
  shop_count:
    title: Shops
    type: number
    sql: |
      SELECT count(*) FROM shops
      WHERE ($city IS NULL OR city = $city) AND rating BETWEEN $rating_from AND $rating_to
  average_rating:
    title: Average rating
    type: number
    sql: |
      SELECT round(avg(rating), 2) FROM shops
      WHERE ($city IS NULL OR city = $city) AND rating BETWEEN $rating_from AND $rating_to
  review_count:
    title: Reviews
    type: number
    sql: |
      SELECT sum(reviews) FROM shops
      WHERE ($city IS NULL OR city = $city) AND rating BETWEEN $rating_from AND $rating_to
  shop_map:
    title: Where they are
    type: map
    series: city
    # For streets behind the points, name a tile server:
    # tiles: https://tile.openstreetmap.org/{z}/{x}/{y}.png
    # attribution: © OpenStreetMap contributors
    sql: |
      SELECT name, rating, city, latitude, longitude FROM shops
      WHERE ($city IS NULL OR city = $city) AND rating BETWEEN $rating_from AND $rating_to
  best_shops:
    title: Best shops
    type: table
    sql: |
      SELECT name, city, rating, reviews FROM shops
      WHERE ($city IS NULL OR city = $city) AND rating BETWEEN $rating_from AND $rating_to
      ORDER BY rating DESC, reviews DESC
  ratings:
    title: Shops by rating
    type: bar
    stacked: true
    sql: |
      SELECT rating, city, count(*) AS shops FROM shops
      WHERE ($city IS NULL OR city = $city) AND rating BETWEEN $rating_from AND $rating_to
      GROUP BY ALL ORDER BY rating, city
  best_cities: {title: Best cities, sql: FROM shops_by_city, type: bar, x: city, y: rating}
