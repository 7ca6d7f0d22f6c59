package dev.decant.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.SplittableRandom;

/** Invented rides as CSV, with the 18 columns of New York's yellow-taxi records. */
public final class TaxiTrips {
    private static final String HEADER = "VendorID,tpep_pickup_datetime,tpep_dropoff_datetime,passenger_count,"
            + "trip_distance,RatecodeID,store_and_fwd_flag,PULocationID,DOLocationID,payment_type,fare_amount,extra,"
            + "mta_tax,tip_amount,tolls_amount,improvement_surcharge,total_amount,congestion_surcharge\n";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final LocalDateTime START = LocalDateTime.of(2021, 1, 1, 0, 0);
    private static final int ZONES = 265;

    private final SplittableRandom random = new SplittableRandom(1);
    private final StringBuilder line = new StringBuilder();

    private TaxiTrips() {}

    /** Returns a file of about this many bytes. */
    public static Path csv(InputCache cache, long size) throws IOException {
        return cache.file("taxi-" + size + ".csv", file -> new TaxiTrips().write(file, size));
    }

    private void write(OutputStream file, long size) throws IOException {
        file.write(HEADER.getBytes(UTF_8));
        long written = 0;
        for (long ride = 0; written < size; ride++) {
            line.setLength(0);
            appendRide(START.plusSeconds(ride / 2 + random.nextInt(3600)));
            file.write(line.toString().getBytes(UTF_8));
            written += line.length();
        }
    }

    /** Amounts are in cents, and distances in hundredths of a mile. */
    private void appendRide(LocalDateTime pickup) {
        int distance = (int) (random.nextExponential() * 280);
        int fare = 250 + distance / 20 * 50;
        int extra = 50 * random.nextInt(7);
        int tip = random.nextInt(3) == 0 ? 0 : fare * random.nextInt(10, 26) / 100;
        int tolls = random.nextInt(25) == 0 ? 612 : 0;
        boolean reported = random.nextInt(15) > 0;
        line.append(random.nextInt(1, 3)).append(',');
        line.append(TIME.format(pickup)).append(',');
        line.append(TIME.format(pickup.plusSeconds(60L + 2L * distance + random.nextInt(300))))
                .append(',');
        line.append(reported ? Integer.toString(random.nextInt(7)) : "").append(',');
        appendHundredths(distance, ',');
        line.append(reported ? "1,N," : ",,");
        line.append(1 + random.nextInt(ZONES)).append(',');
        line.append(1 + random.nextInt(ZONES)).append(',');
        line.append(tip == 0 ? 2 : 1).append(',');
        for (int amount : new int[] {fare, extra, 50, tip, tolls, 30, fare + extra + tip + tolls + 80}) {
            appendHundredths(amount, ',');
        }
        appendHundredths(random.nextInt(8) == 0 ? 0 : 250, '\n');
    }

    private void appendHundredths(int amount, char separator) {
        line.append(amount / 100);
        if (amount % 100 != 0) {
            line.append('.').append(amount % 100 / 10);
        }
        if (amount % 10 != 0) {
            line.append(amount % 10);
        }
        line.append(separator);
    }
}
