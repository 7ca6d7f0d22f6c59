package dev.decant.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes the small invented inputs on which the examples run offline. */
public final class ExampleSamples {
    private ExampleSamples() {}

    /** Writes the folder {@code sample} of each example under this folder. */
    public static void write(Path examples) throws IOException, SQLException {
        bicimad(Files.createDirectories(examples.resolve("bicimad/sample")));
        boba(Files.createDirectories(examples.resolve("boba/sample")));
        dailyOrders(Files.createDirectories(examples.resolve("daily-sftp/sample")));
        taxi(examples.resolve("taxi/sample"));
    }

    private static void bicimad(Path folder) throws IOException {
        StringBuilder page = new StringBuilder("<!doctype html>\n<title>Generated sample: no real trips</title>\n");
        for (int month = 5; month <= 6; month++) {
            String name = "20190" + month + "_Usage_Bicimad";
            new Trips(LocalDate.of(2019, month, 2).atStartOfDay(), Duration.ofHours(3))
                    .writeZip(Files.newOutputStream(folder.resolve(name + ".aspx")), name + ".json", 300_000);
            page.append("<p><a href=\"")
                    .append(name)
                    .append(".aspx\">Trips of month ")
                    .append(month)
                    .append("</a>\n");
        }
        Files.writeString(folder.resolve("index.html"), page);
    }

    /** Two pages of search results. As in real ones, a shop can turn up in both, and some are from far away. */
    private static void boba(Path folder) throws IOException {
        for (int page = 0; page < 2; page++) {
            StringJoiner shops = new StringJoiner(",\n  ", "{\"total\": 14, \"businesses\": [\n  ", "\n]}\n");
            for (int number = page * 12; number < page * 12 + 14; number++) {
                shops.add(shop(number));
            }
            Files.writeString(folder.resolve(page == 0 ? "san-jose.json" : "oakland.json"), shops.toString());
        }
    }

    private static String shop(int number) {
        SplittableRandom random = new SplittableRandom(number);
        String nearby = number < 12 ? "San Jose" : number < 14 ? "Fremont" : "Oakland";
        String city = number == 20 ? "Sacramento" : nearby;
        double[] centre = switch (city) {
            case "San Jose" -> new double[] {37.33, -121.89};
            case "Fremont" -> new double[] {37.55, -121.98};
            case "Oakland" -> new double[] {37.81, -122.22};
            default -> new double[] {38.58, -121.49};
        };
        return String.format(
                Locale.ROOT,
                "{\"id\": \"sample-%02d\", \"name\": \"Sample %s %d\", \"rating\": %.1f, \"review_count\": %d,"
                        + " \"categories\": [{\"alias\": \"bubbletea\"}%s],"
                        + " \"location\": {\"city\": \"%s\", \"zip_code\": \"%d\"},"
                        + " \"coordinates\": {\"latitude\": %.5f, \"longitude\": %.5f}}",
                number,
                List.of("Tea House", "Boba Bar", "茶屋", "Café").get(random.nextInt(4)),
                number,
                random.nextInt(5, 11) / 2.0,
                random.nextInt(5, 900),
                number % 11 == 5 ? ", {\"alias\": \"foodtrucks\"}" : "",
                city,
                94_000 + random.nextInt(1_200),
                centre[0] + random.nextDouble(-0.045, 0.045),
                centre[1] + random.nextDouble(-0.055, 0.055));
    }

    /** Three days of exports with day-first dates, padded cells and a stray control character. */
    private static void dailyOrders(Path folder) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        for (LocalDate day = LocalDate.of(2024, 3, 1); day.getDayOfMonth() <= 3; day = day.plusDays(1)) {
            StringBuilder orders = new StringBuilder("Order ID,Order Date,Channel,Amount\r\n");
            for (int order = 0; order < 40; order++) {
                orders.append(String.format(
                        Locale.ROOT,
                        "%d,%s,%s,%.2f\r\n",
                        day.getDayOfMonth() * 1000 + order,
                        DateTimeFormatter.ofPattern("dd/MM/uuuu", Locale.ROOT).format(day),
                        List.of("search", "email", " email ", "direct", "dir\1ect")
                                .get(random.nextInt(5)),
                        random.nextInt(500, 20_000) / 100.0));
            }
            try (ZipOutputStream zip =
                    new ZipOutputStream(Files.newOutputStream(folder.resolve("input-" + day + ".zip")))) {
                ZipEntry entry = new ZipEntry("orders.csv");
                entry.setTimeLocal(day.atStartOfDay());
                zip.putNextEntry(entry);
                zip.write(orders.toString().getBytes(UTF_8));
            }
        }
    }

    /** The columns of the for-hire vehicle files, whose types drift from month to month. */
    private static void taxi(Path folder) throws IOException, SQLException {
        Path trips = Files.createDirectories(folder.resolve("trip-data"));
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            for (String month : List.of("2019-09", "2019-10", "2019-11")) {
                String zoneType = month.equals("2019-10") ? "DOUBLE" : "BIGINT";
                Path file = trips.resolve("fhv_tripdata_" + month + ".parquet");
                statement.execute("""
                        COPY (
                          SELECT printf('B%%05d', (dice %% 20)::INT) AS dispatching_base_num,
                                 TIMESTAMP '%1$s-01' + to_minutes(range * 72) AS pickup_datetime,
                                 pickup_datetime + to_seconds((240 + dice %% 3001)::INT) AS dropOff_datetime,
                                 (1 + floor(sqrt(dice %% 143)))::%2$s AS PUlocationID,
                                 (1 + dice // 1000 %% 12)::%2$s AS DOlocationID
                          FROM (SELECT range, hash('%1$s' || range) AS dice FROM range(600))
                        ) TO '%3$s'
                        """.formatted(month, zoneType, file.toString().replace("'", "''")));
            }
        }
        StringBuilder zones = new StringBuilder("\"LocationID\",\"Borough\",\"Zone\"\n");
        for (int zone = 1; zone <= 12; zone++) {
            String borough = List.of("Bronx", "Brooklyn", "Manhattan", "Queens").get(zone % 4);
            zones.append(zone + ",\"" + borough + "\",\"Sample zone " + zone + "\"\n");
        }
        Files.writeString(Files.createDirectories(folder.resolve("misc")).resolve("taxi_zone_lookup.csv"), zones);
    }
}
