package dev.decant.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.json.JsonObject;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads access logs, and holds a line in the plain combined format to a regular expression. */
public final class AccessLogFuzzer {
    private static final String WORD = "([!#-Z^-~]+)";
    private static final String QUOTED = "\"([ !#-\\[\\]-~]*)\"";
    private static final Pattern COMBINED = Pattern.compile(WORD + " " + WORD + " " + WORD
            + " (\\[\\d\\d/Jan/\\d{4}(?::\\d\\d){3} [-+]\\d{4}]) \"([A-Z]+) " + WORD
            + " (HTTP/1\\.\\d)\" (\\d+) (\\d+|-) "
            + QUOTED + " " + QUOTED);
    private static final int TIME = 3;

    private AccessLogFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Trial trial = new Trial(data, ReadOptions.Format.ACCESS);
        for (Trial.Row row : trial.read().rows()) {
            Matcher line = COMBINED.matcher(row.raw());
            if (trial.options.format != null && line.matches() && !hasHost(trial)) {
                Trial.agree("the fault of " + row.raw(), null, row.fault());
                Value[] cells = ((JsonObject) row.value()).toArray();
                for (int cell = 0; cell < line.groupCount(); cell++) {
                    String field = line.group(cell + 1);
                    if (cell != TIME) {
                        Trial.agree(row.raw(), field.matches("-?") ? null : field, Trial.text(cells[cell]));
                    }
                }
            }
        }
    }

    /** Whether the first line may start with a host and its port, which every other must then too. */
    private static boolean hasHost(Trial trial) {
        return Pattern.compile("\\s*+\\S+:\\d++ ")
                .matcher(new String(trial.text, ISO_8859_1))
                .lookingAt();
    }
}
