package dev.decant.options;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the command line gives to the placeholders of one run. */
public final class TemplateOptions {
    @Option(
            names = "--var",
            paramLabel = "NAME=VALUE",
            description = "Set a variable: $${NAME} in inputs, and $NAME in jq and SQL. It overrides 'vars' in"
                    + " decant.yaml.")
    public Map<String, String> vars = new LinkedHashMap<>();

    @Option(
            names = "--date",
            paramLabel = "DAY[..DAY]",
            description = "The day that $${date} stands for, or a range such as 2024-01-01..today. Default: today,"
                    + " and the days missed since the last load.")
    public @Nullable String date;
}
