package dev.decant.output;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Where a command's result goes, and in what form. */
public final class OutputOptions {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = FormatConverter.class,
            description = "The result's format: table, csv, tsv, json or jsonl. Default: a table on a terminal,"
                    + " else csv.")
    public @Nullable OutputFormat format;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Write the result to this file, in the format of its name: .csv, .tsv, .json, .jsonl"
                    + " (each also with .gz), .parquet or .xlsx.")
    public @Nullable Path file;

    @Option(names = "--quote-all", description = "Quote every value in CSV or TSV.")
    public boolean quoteAll;

    @Option(names = "--omit-header", description = "Write CSV or TSV without the line of column names.")
    public boolean omitHeader;

    @Option(
            names = "--for-spreadsheet",
            description = "Write CSV or TSV to be opened in a spreadsheet: with a byte order mark, and a ' before"
                    + " text that would run as a formula.")
    public boolean forSpreadsheet;

    /** Whether an option is given that only CSV and TSV have. */
    boolean asksForDelimited() {
        return quoteAll || omitHeader || forSpreadsheet;
    }

    /** Also catches the habit of giving {@code -o} a file. */
    static final class FormatConverter implements ITypeConverter<OutputFormat> {
        @Override
        public OutputFormat convert(String name) {
            return OutputFormat.named(name)
                    .orElseThrow(() -> new TypeConversionException(
                            "'" + name + "' is not table, csv, tsv, json or jsonl; to write a file, use --out"));
        }
    }
}
