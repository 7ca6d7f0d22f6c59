package dev.decant.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** An invented survey as CSV: 2,000 columns of scores, measurements and words, one cell in ten empty. */
public final class WideTable {
    private static final int COLUMNS = 2000;
    private static final String[] WORDS = {"never", "seldom", "sometimes", "often", "always"};

    private WideTable() {}

    /** Returns a file of about this many bytes. */
    public static Path csv(InputCache cache, long size) throws IOException {
        return cache.file("wide-" + size + ".csv", file -> write(file, size));
    }

    private static void write(OutputStream file, long size) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder line = new StringBuilder();
        long written = 0;
        while (written < size) {
            line.setLength(0);
            for (int column = 0; column < COLUMNS; column++) {
                line.append(written == 0 ? "q" + column : answer(column, random));
                line.append(column + 1 < COLUMNS ? ',' : '\n');
            }
            file.write(line.toString().getBytes(UTF_8));
            written += line.length();
        }
    }

    private static String answer(int column, SplittableRandom random) {
        if (random.nextInt(10) == 0) {
            return "";
        }
        return switch (column % 3) {
            case 0 -> Integer.toString(random.nextInt(1000));
            case 1 -> random.nextInt(100) + "." + random.nextInt(10);
            default -> WORDS[random.nextInt(WORDS.length)];
        };
    }
}
