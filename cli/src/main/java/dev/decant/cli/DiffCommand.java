package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.diff.ColumnPair;
import dev.decant.diff.TableDiff;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.output.Output;
import dev.decant.output.OutputFormat;
import dev.decant.output.OutputOptions;
import dev.decant.output.ResultWriter;
import dev.decant.report.Words;
import dev.decant.warehouse.VersionPair;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = {
            "Show what has changed in a table between two versions.",
            "As a table, it gives the counts, the columns and the rows that differ; in other formats, the rows."
        },
        footer = {"  decant diff orders --key id", "  decant diff orders 1 3 --out changes.csv"})
final class DiffCommand extends Subcommand {
    enum Section {
        COUNTS,
        COLUMNS,
        ROWS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(index = "0", paramLabel = "TABLE", description = "The table, as name or dataset.name.")
    String table = "";

    @Parameters(
            index = "1..*",
            paramLabel = "VERSION",
            description = "Two versions, or one to compare with the present. Default: the one before the present.")
    List<String> versions = new ArrayList<>();

    @Option(
            names = "--key",
            paramLabel = "COLUMN",
            split = ",",
            description = "The columns that identify a row, so that a changed row is shown before and after.")
    List<String> key = new ArrayList<>();

    @Option(names = "--show", paramLabel = "LIST", description = "Only the counts, columns or rows.")
    @Nullable
    Section section;

    @Mixin
    final TableLocator locator = new TableLocator();

    @Mixin
    final OutputOptions outputOptions = new OutputOptions();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        if (versions.size() > 2) {
            throw DecantException.usage("diff compares two versions", "name no more than two");
        }
        TableName name = TableName.parse(table);
        Path folder = existingProjectFolder(console);
        locator.requireInWarehouse(name.owner(), "diff", folder, console, reporter);
        try (VersionPair pair = Warehouse.at(folder).versions(name, version(0), version(1));
                Output output = console.openOutput(outputOptions);
                DuckDb duck = DuckDb.openForQueries()) {
            String compared = name + ", version " + pair.from().number() + " to "
                    + pair.to().number();
            if (section == Section.COLUMNS) {
                columnsOf(pair).writeTo(output);
                output.commit();
                return 0;
            }
            TableDiff diff = new TableDiff(duck, pair.changes(), key);
            TableDiff.Counts counts = diff.counts();
            if (section == Section.COUNTS) {
                countsOf(pair, counts).writeTo(output);
            } else if (section == null && output.format() == OutputFormat.TABLE) {
                countsOf(pair, counts).writeTo(output);
                columnsOf(pair).writeUnder("columns:", output);
                if (counts.added() + counts.changed() + counts.removed() > 0) {
                    Listing.writeHeading("rows:", output);
                    ResultWriter.write(duck, diff.rows(), output, reporter);
                }
            } else {
                ResultWriter.write(duck, diff.rows(), output, reporter);
                if (section == null && !columnsOf(pair).rows().isEmpty()) {
                    reporter.note("The columns differ too: --show columns says how.");
                }
            }
            output.commit();
            reporter.summary(compared + ": " + Words.count(counts.added(), "row") + " added, "
                    + (key.isEmpty() ? "" : Words.number(counts.changed()) + " changed, ")
                    + Words.number(counts.removed()) + " removed");
        }
        return 0;
    }

    private @Nullable Long version(int index) {
        if (index < versions.size() && !versions.get(index).matches("[0-9]{1,18}")) {
            throw DecantException.usage(
                    "'" + versions.get(index) + "' is not the number of a version",
                    "decant status " + table + " lists them");
        }
        return index < versions.size() ? Long.valueOf(versions.get(index)) : null;
    }

    private Listing countsOf(VersionPair pair, TableDiff.Counts counts) {
        Listing listing = Listing.of("from", "to", "rows_before", "rows_after", "added", "changed", "removed");
        listing.add(
                pair.from().number(),
                pair.to().number(),
                pair.changes().before().rows(),
                pair.changes().after().rows(),
                counts.added(),
                key.isEmpty() ? null : counts.changed(),
                counts.removed());
        return listing;
    }

    private static Listing columnsOf(VersionPair pair) {
        Listing listing = Listing.of("change", "column", "before", "after");
        for (ColumnPair column : ColumnPair.allOf(
                pair.changes().before().schema(), pair.changes().after().schema())) {
            if (column.differs()) {
                String change = column.before() == null ? "added" : column.after() == null ? "removed" : "changed";
                listing.add(change, column.name(), column.before(), column.after());
            }
        }
        return listing;
    }
}
