package dev.decant.destination;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import dev.decant.schema.Column;
import dev.decant.schema.Schema;
import java.util.List;

/** Finds the columns that an option names. */
public final class OptionColumns {
    private OptionColumns() {}

    /** Their names in the table. */
    public static List<String> find(Schema schema, String option, List<String> spellings) {
        return spellings.stream()
                .map(spelling -> find(schema, option, spelling).name())
                .toList();
    }

    public static Column find(Schema schema, String option, String spelling) {
        return schema.find(spelling.strip())
                .orElseThrow(() -> DecantException.usage(
                        option + " names the column " + spelling + ", which the table does not have",
                        Spelling.closest(spelling, schema.names())
                                .map(closest -> "did you mean " + closest + "?")
                                .orElse("choose among " + String.join(", ", schema.names()))));
    }
}
