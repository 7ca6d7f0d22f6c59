package dev.decant.load.plan;

import dev.decant.options.UnpackOptions;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that a log has once it is rotated: {@code app.log.1}, {@code app.log.2.gz}, {@code app.log-20240131}. */
public final class Rotation {
    /** A number with a leading zero is that of one part of a file, as in {@code big.csv.001}. */
    private static final Pattern ROTATED = Pattern.compile(
            "(?s)(.*(?:\\.[A-Za-z]+|_log))[.-][1-9][-\\d]*(\\.(" + UnpackOptions.COMPRESSION_ENDINGS + "))?");

    private Rotation() {}

    /** The name of the live log; any other name as it is. */
    public static String baseOf(String name) {
        Matcher rotated = ROTATED.matcher(name);
        return rotated.matches() ? rotated.group(1) : name;
    }
}
