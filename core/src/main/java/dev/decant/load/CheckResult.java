package dev.decant.load;

import dev.decant.report.Words;
import java.util.List;

/**
 * What one check has found.
 *
 * @param check as the user wrote it
 * @param failures how many rows break it
 * @param examples the first few of them, as JSON
 */
public record CheckResult(String check, long failures, List<String> examples) {
    public boolean hasFailed() {
        return failures > 0;
    }

    /** Describes a failure. */
    public String sentence() {
        return "the check " + check + " fails for " + Words.count(failures, "row")
                + (failures > examples.size() ? ", such as" : "") + ":\n  " + String.join("\n  ", examples);
    }
}
