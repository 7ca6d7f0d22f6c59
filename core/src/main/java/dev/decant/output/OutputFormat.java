package dev.decant.output;

import java.util.Locale;
import java.util.Optional;

/** The forms that a result can take. */
public enum OutputFormat {
    TABLE,
    CSV,
    TSV,
    JSON,
    JSONL,
    PARQUET,
    XLSX;

    /** Whether it needs typed columns and a file, rather than streaming as text. */
    public boolean isBinary() {
        return this == PARQUET || this == XLSX;
    }

    /** The format with this name or file extension. */
    static Optional<OutputFormat> named(String name) {
        return Optional.ofNullable(
                switch (name.toLowerCase(Locale.ROOT)) {
                    case "table" -> TABLE;
                    case "csv" -> CSV;
                    case "tsv", "tab" -> TSV;
                    case "json" -> JSON;
                    case "jsonl", "ndjson" -> JSONL;
                    case "parquet" -> PARQUET;
                    case "xlsx" -> XLSX;
                    default -> null;
                });
    }
}
